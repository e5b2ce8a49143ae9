package weft.faults;

import java.util.ArrayList;
import java.util.List;
import weft.table.EventRow;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.Row;

/** Synthetic events, and a fabric of two leaves with a host each under one spine. */
public final class Logs {
  public static final long SECOND = 1_000_000_000L;
  public static final String LEAF0 = "0x0000000000200000";
  public static final String LEAF1 = "0x0000000000200001";
  public static final String SPINE = "0x0000000000200008";
  public static final String HOST0 = "0x0000000000100000";
  public static final String HOST1 = "0x0000000000100002";

  private Logs() {}

  public static List<Row> fabric() {
    return new ArrayList<>(
        List.of(
            new NodeRow(LEAF0, NodeRow.SWITCH, "leaf0", null, LEAF0, 2),
            new NodeRow(LEAF1, NodeRow.SWITCH, "leaf1", null, LEAF1, 3),
            new NodeRow(SPINE, NodeRow.SWITCH, "spine", null, SPINE, 13),
            new NodeRow(HOST0, NodeRow.ADAPTER, "cn0 mlx5_0", "cn0", HOST0, 1),
            new NodeRow(HOST1, NodeRow.ADAPTER, "cn1 mlx5_0", "cn1", HOST1, 5),
            new LinkRow(HOST0, 1, LEAF0, 1, null, null, 1),
            new LinkRow(HOST1, 1, LEAF1, 1, null, null, 5),
            new LinkRow(LEAF0, 5, SPINE, 1, null, null, 2),
            new LinkRow(LEAF1, 5, SPINE, 2, null, null, 3)));
  }

  public static EventRow line(double seconds, String node, Integer port, String type) {
    return rise(seconds, node, port, type, 1, false);
  }

  public static EventRow rise(
      double seconds, String node, Integer port, String type, long count, boolean stuck) {
    long timeNs = Math.round(seconds * 1000) * 1_000_000;
    return new EventRow(timeNs, node, port, type, null, count, null, null, null, null, null, stuck);
  }

  static EventRow naming(String node, String name, Integer port, String peer, Integer peerPort) {
    return new EventRow(
        0, node, port, "link-error", null, 1, null, name, peer, peerPort, null, false);
  }
}
