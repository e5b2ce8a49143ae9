package weft.simulate;

import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.sim.PortCounters;
import weft.sim.Simulation;
import weft.table.CounterRow;
import weft.table.NodeRow;
import weft.table.RowSink;

/**
 * Reads every port of a simulation as InfiniBand's counters, the more seldom the more ports there
 * are. A switch port has the switch's {@code node} as its host, and its number as its device. An
 * adapter's has its host, and the device {@code NODE:PORT}. A tick of waiting is a nanosecond.
 */
final class PortSampler {
  private static final int BYTES_PER_WORD = 4;
  private static final int ROWS = 1_500_000;
  private static final int LEAST_SAMPLES = 4;
  private static final int MOST_SAMPLES = 100;

  private final Simulation simulation;
  private final RowSink sink;
  private final long spanNs;

  // By channel.
  private final String[] hosts;
  private final String[] devices;
  private final boolean[] onAdapter;

  private long stepNs;

  /** {@code spanNs} is how long the simulation is expected to last. */
  PortSampler(Fabric fabric, Simulation simulation, long spanNs, RowSink sink) {
    this.simulation = simulation;
    this.sink = sink;
    this.spanNs = spanNs;
    int ports = fabric.channels().size();
    hosts = new String[ports];
    devices = new String[ports];
    onAdapter = new boolean[ports];
    for (Channel channel : fabric.channels()) {
      NodeRow node = fabric.nodeRow(channel.node());
      boolean adapter = !fabric.nodes().get(channel.node()).isSwitch();
      onAdapter[channel.id()] = adapter;
      hosts[channel.id()] = node.node();
      devices[channel.id()] = (adapter ? node.node() + ":" : "") + channel.port();
    }
    fabric.terminals().forEach(terminal -> hosts[terminal.channel()] = terminal.host());
    int rowsPerSample = 3 * ports + 2 * fabric.terminals().size();
    stepNs = 1 + spanNs / Math.max(LEAST_SAMPLES, Math.min(MOST_SAMPLES, ROWS / rowsPerSample));
  }

  /** Reads all ports now, and gives the time for the next reading. */
  long sample() {
    long nowNs = simulation.nowNs();
    for (int channel = 0; channel < hosts.length; channel++) {
      PortCounters sent = simulation.counters(channel);
      add(channel, "port_xmit_data", nowNs, sent.bytes() / BYTES_PER_WORD);
      add(channel, "port_xmit_packets", nowNs, sent.packets());
      add(channel, "port_xmit_wait", nowNs, sent.waitNs());
      // What a switch port receives is in the readings of its peer.
      if (onAdapter[channel]) {
        PortCounters received = simulation.counters(channel ^ 1);
        add(channel, "port_rcv_data", nowNs, received.bytes() / BYTES_PER_WORD);
        add(channel, "port_rcv_packets", nowNs, received.packets());
      }
    }
    // Growing steps bound the rows, however far the simulation outlasts what was expected.
    if (nowNs > spanNs) {
      stepNs += stepNs / 4 + 1;
    }
    return nowNs + stepNs;
  }

  private void add(int channel, String name, long timeNs, long value) {
    sink.add(new CounterRow(hosts[channel], devices[channel], name, timeNs, value));
  }
}
