package weft.report;

import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.RemedyRow;
import weft.table.RowSink;
import weft.table.SlowdownRow;

/** Host h0 sends to h7 over leaf0, spine0 and leaf3, in a tree of 4 leaves and 2 spines. */
final class SyntheticIncast {
  /** One word a nanosecond. */
  private static final long RATE = 32_000_000_000L;

  private static final long MS = 1_000_000;

  private SyntheticIncast() {}

  /** Nothing moves for 1 ms. In the next, the last link is full and the three before it wait. */
  static void addTo(RowSink sink, String oddName) {
    FabricRows.write(fabric(false), sink);
    addMessage(sink, "simulated");
    addPort(sink, "leaf3", "2", MS, 0);
    addPort(sink, "spine0", "4", MS / 2, MS / 2);
    addPort(sink, "leaf0", "3", MS / 2, MS / 2);
    addPort(sink, "h0", "h0:1", MS / 2, MS / 4);
    for (int i = 0; i < 4; i++) {
      long intervalNs = i == 0 ? 0 : Math.round(Math.pow(10, 4 + i));
      addSlowdown(sink, "", "solver", intervalNs, 4.0 - i);
      addSlowdown(sink, "", "dump", intervalNs, 1.3 - 0.1 * i);
      addSlowdown(sink, oddName, oddName, intervalNs, 8.0 - i);
    }
    sink.add(new RemedyRow(1, "throttle", 3, 2.5, 3.5, 0.15, true, "h1,".repeat(400) + oddName));
    sink.add(new RemedyRow(2, oddName, 1.5, null, null, -0.02, true, "move"));
    sink.add(new RemedyRow(3, "throttle hard", 4, 3.9, 4.1, 0.5, false, "slow down"));
  }

  /** The link of h1 is slow, and leaf1 lacks its link to spine1. */
  static void addRecordedTo(RowSink sink) {
    FabricRows.write(fabric(true), sink);
    addMessage(sink, "logical");
  }

  private static Fabric fabric(boolean faulty) {
    Fabric.Builder builder = new Fabric.Builder();
    int[] spines = {builder.addSwitch("spine0"), builder.addSwitch("spine1")};
    for (int i = 0; i < 4; i++) {
      int leaf = builder.addSwitch("leaf" + i);
      for (int port = 1; port <= 2; port++) {
        int host = 2 * i + port - 1;
        long rate = faulty && host == 1 ? RATE / 2 : RATE;
        builder.connect(builder.addHost("h" + host), 1, leaf, port, rate);
        if (!faulty || host != 3) {
          builder.connect(leaf, 2 + port, spines[port - 1], i + 1, RATE);
        }
      }
    }
    return builder.build();
  }

  private static void addMessage(RowSink sink, String origin) {
    sink.add(new EndpointRow(0, "a", 0, "h0", null, null, null, 0L, 2 * MS, true, null));
    sink.add(new EndpointRow(1, "a", 1, "h7", null, null, null, 0L, 2 * MS, true, null));
    sink.add(
        new MessageRow(
            0, 1, MS, 2 * MS, 1, 1 << 20, null, null, "p2p", origin, null, null, null, null));
  }

  private static void addPort(RowSink sink, String host, String device, long words, long waitNs) {
    for (int ms = 0; ms <= 2; ms++) {
      sink.add(new CounterRow(host, device, "port_xmit_data", ms * MS, ms < 2 ? 0 : words));
      sink.add(new CounterRow(host, device, "port_xmit_wait", ms * MS, ms < 2 ? 0 : waitNs));
    }
  }

  private static void addSlowdown(
      RowSink sink, String variant, String job, long intervalNs, double slowdown) {
    sink.add(
        new SlowdownRow(
            variant,
            job,
            job.equals("dump"),
            4,
            1024,
            intervalNs,
            1000,
            1000 * slowdown,
            slowdown,
            1,
            2 * slowdown,
            0.1,
            1e9,
            400_000L,
            300_000L));
  }
}
