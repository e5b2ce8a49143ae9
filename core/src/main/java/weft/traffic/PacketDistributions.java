package weft.traffic;

import weft.run.Dataset;

/**
 * The RDMA packets of captures, with resends and control packets, and their bytes on the wire. A
 * packet's time is the start of its time bin, and it has no kind.
 */
public final class PacketDistributions {
  private static final String PACKETS =
      """
      SELECT start_ns AS time_ns, %s AS value, packets AS count, wire_bytes AS bytes
      FROM packet_stats WHERE %s AND %s AND %s
      """;

  private final Dataset data;
  private final Selection selection;

  public PacketDistributions(Dataset data, Selection selection) {
    this.data = data;
    this.selection = selection;
  }

  /** The length of the packets' time bins, the longest if they differ; 0 if there are none. */
  public long binNs() {
    return data.list(Long.class, "SELECT coalesce(max(end_ns - start_ns), 0) FROM packet_stats")
        .get(0);
  }

  public Distribution<String> opcodes() {
    return by(String.class, "opcode");
  }

  /** Packets that have no lane are left out. */
  public Distribution<Integer> lanes() {
    return by(Integer.class, "lane");
  }

  /** Packets that have no service level are left out. */
  public Distribution<Integer> serviceLevels() {
    return by(Integer.class, "service_level");
  }

  private <V> Distribution<V> by(Class<V> type, String column) {
    String rows =
        PACKETS.formatted(
            column, selection.inRange(), selection.inJob("src"), selection.inJob("dst"));
    return new Distribution<>(data, selection, type, rows);
  }
}
