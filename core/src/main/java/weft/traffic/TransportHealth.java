package weft.traffic;

import java.util.List;
import java.util.Optional;
import weft.run.Dataset;

/**
 * What went wrong in the transport of captured traffic, summed over all flows. The counts are those
 * of {@link weft.table.FlowRow}.
 *
 * @param pauses Ethernet pause frames, plain or by priority
 */
public record TransportHealth(
    long flows,
    long packets,
    long wireBytes,
    long payloadBytes,
    long retransmits,
    long naks,
    long rnrNaks,
    long ecnMarked,
    long cnps,
    long missing,
    long pauses) {
  private static final String TOTALS =
      """
      SELECT count(*), sum(packets), sum(wire_bytes), sum(payload_bytes), sum(retransmits),
        sum(naks), sum(rnr_naks), sum(ecn_marked), sum(cnps), sum(missing),
        (SELECT coalesce(sum(pauses), 0) FROM (%s))
      FROM flows HAVING count(*) > 0
      """;
  private static final String PAUSES =
      """
      SELECT lag(time_ns) OVER series AS time_ns, value - lag(value) OVER series AS pauses
      FROM counters WHERE device = 'capture' AND name = 'pause_frames'
      WINDOW series AS (PARTITION BY run, source_id, host ORDER BY counters.time_ns, value)
      QUALIFY pauses > 0
      """;
  private static final String OVER_TIME =
      """
      SELECT %s, sum(retransmits), sum(naks), sum(rnr_naks), sum(ecn_marked), sum(cnps), sum(pauses)
      FROM (
        SELECT start_ns AS time_ns, retransmits, naks, rnr_naks, ecn_marked, cnps, 0 AS pauses
        FROM packet_stats WHERE retransmits + naks + rnr_naks + ecn_marked + cnps > 0
        UNION ALL SELECT time_ns, 0, 0, 0, 0, 0, pauses FROM (%s))
      WHERE %s GROUP BY 1 ORDER BY 1
      """;

  /** The counts of one slice of time. A packet counts at the start of its time bin. */
  public record InSlice(
      int slice,
      long retransmits,
      long naks,
      long rnrNaks,
      long ecnMarked,
      long cnps,
      long pauses) {}

  /** Empty if the input has no flows. */
  public static Optional<TransportHealth> of(Dataset data) {
    return data.list(TransportHealth.class, TOTALS.formatted(PAUSES)).stream().findFirst();
  }

  /** The slices in which anything went wrong, in order. */
  public static List<InSlice> overTime(Dataset data, Slices slices) {
    return data.list(InSlice.class, OVER_TIME.formatted(slices.index(), PAUSES, slices.covers()));
  }
}
