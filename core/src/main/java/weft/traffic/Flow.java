package weft.traffic;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/**
 * One direction of a transport connection, with the addresses and ranks of its ends. The counts are
 * those of {@link weft.table.FlowRow}.
 */
public record Flow(
    @Nullable String src,
    @Nullable String dst,
    @Nullable Long qp,
    String protocol,
    long packets,
    long wireBytes,
    long payloadBytes,
    long retransmits,
    long naks,
    long rnrNaks,
    long ecnMarked,
    long cnps,
    @Nullable Integer srcRank,
    @Nullable Integer dstRank,
    String service,
    @Nullable Long srcQp,
    long missing) {
  private static final String FLOWS =
      """
      SELECT sender.address, receiver.address, qp, protocol, packets, wire_bytes, payload_bytes,
        retransmits, naks, rnr_naks, ecn_marked, cnps, sender.rank, receiver.rank,
        service, source_qp, missing
      FROM flows
      LEFT JOIN endpoints sender ON sender.id = src
      LEFT JOIN endpoints receiver ON receiver.id = dst
      """;
  private static final String HEAVIEST_FIRST =
      "wire_bytes DESC, sender.address, receiver.address, qp, flows.start_ns";
  private static final String TROUBLE =
      "retransmits + naks + rnr_naks + ecn_marked + cnps + missing";

  /** Streams all flows, those with the most bytes on the wire first. */
  public static void forEach(Dataset data, Consumer<Flow> action) {
    data.forEach(Flow.class, action, FLOWS + "ORDER BY " + HEAVIEST_FIRST);
  }

  /** Those with the most resends, NAKs, marks, notifications and gaps; then the heaviest. */
  public static List<Flow> worst(Dataset data, int limit) {
    String order = "ORDER BY %s DESC, %s LIMIT ?".formatted(TROUBLE, HEAVIEST_FIRST);
    return data.list(Flow.class, FLOWS + order, limit);
  }
}
