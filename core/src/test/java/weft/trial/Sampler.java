package weft.trial;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import weft.fabric.Channel;
import weft.fabric.Node;
import weft.fabric.Terminal;
import weft.sim.PortCounters;
import weft.table.CounterRow;
import weft.table.EventRow;
import weft.table.EventType;
import weft.table.Row;

/** Reads what the hosts' agents would, under the names of real hosts, and perhaps the switches. */
final class Sampler {
  static final long EPOCH_NS = 1_770_000_000_000_000_000L;
  private static final int MOST_ROWS = 4_000_000;
  private static final int PCIE_PACKET_BYTES = 256;
  private static final List<String> LUSTRE =
      List.of(
          "write_bytes",
          "write_calls",
          "write_time",
          "open",
          "open_time",
          "close",
          "close_time",
          "getattr",
          "getattr_time",
          "osc:write_bytes",
          "osc:req_waittime",
          "osc:req_waittime_time");

  final List<Row> rows = new ArrayList<>();

  private final World world;
  private final long periodNs;
  private final Map<Integer, Long> reported = new HashMap<>();

  Sampler(World world, long periodNs) {
    this.world = world;
    this.periodNs = periodNs;
    world.controls.at(0, this::sample);
  }

  static int pid(Actor actor) {
    return 20_000 + 3 * actor.id;
  }

  static boolean shows(Actor actor) {
    return actor.job == 0 || actor.world.plan.showsNeighbours;
  }

  private void sample() {
    if (rows.size() > MOST_ROWS) {
      throw new IllegalStateException("the programs do not end, and may have deadlocked");
    }
    Map<String, Long> pressureNs = new TreeMap<>();
    for (Actor actor : world.actors) {
      if (shows(actor)) {
        long untilNs = actor.endNs < 0 ? world.nowNs() : actor.endNs;
        long stolenNs = actor.core.stolenNs(untilNs) - actor.core.stolenNs(actor.startNs);
        String host = actor.terminal.host();
        pressureNs.merge(host, stolenNs, Math::max);
        add(host, "pid:" + pid(actor), "run_wait_ns", stolenNs);
        add(host, "pid:" + pid(actor), "run_ns", runNs(actor, untilNs));
      }
    }
    pressureNs.forEach(this::readHost);
    if (world.plan.showsSwitches) {
      world.machine.fabric.channels().forEach(this::readSwitchPort);
    }
    if (world.plan.showsFabric) {
      world.tallies.damaged.forEach(this::report);
    }
    if (world.running > 0) {
      world.controls.at(world.nowNs() + periodNs, this::sample);
    }
  }

  /** MPI polls, so a process runs unless it is in a file's call or has lost its CPU. */
  private long runNs(Actor actor, long untilNs) {
    Call last = actor.calls.isEmpty() ? null : actor.calls.get(actor.calls.size() - 1);
    long awakeNs = last != null && last.file != null && last.endNs == 0 ? last.startNs : untilNs;
    long stolenNs = actor.core.stolenNs(awakeNs) - actor.core.stolenNs(actor.startNs);
    actor.ranNs = Math.max(actor.ranNs, awakeNs - actor.startNs - actor.asleepNs - stolenNs);
    return actor.ranNs;
  }

  private void readHost(String host, long pressureNs) {
    add(host, "cpu", "pressure_some", pressureNs / 1000);
    Map<String, Long> lustre = world.tallies.lustre.getOrDefault(host, Map.of());
    for (String name : LUSTRE) {
      long divisor = name.endsWith("_time") ? 1000 : 1;
      add(host, "lustre:scratch", name, lustre.getOrDefault(name, 0L) / divisor);
    }
    for (Terminal terminal : world.machine.fabric.terminalsOf(host)) {
      PortCounters sent = world.simulation.counters(terminal.channel());
      PortCounters received = world.simulation.counters(terminal.channel() ^ 1);
      if (world.plan.slingshot) {
        readCassini(terminal, sent, received);
      } else {
        readInfiniBand(terminal, sent, received);
      }
    }
  }

  private void readCassini(Terminal terminal, PortCounters sent, PortCounters received) {
    Tallies.Adapter adapter = world.tallies.of(terminal);
    ObjLongConsumer<String> put =
        (name, value) -> add(terminal.host(), terminal.adapter(), name, value);
    long packets = received.bytes() / PCIE_PACKET_BYTES;
    long damaged = damaged(terminal.channel() ^ 1);
    // Sound hosts and links also block a little and correct some errors, each at its own rate.
    double quirk = new Dice(world.plan.seed + terminal.id()).between(0.2, 1);
    double blockedNs = 0.1 * quirk * packets + adapter.blockedNsPerByte * received.bytes();
    put.accept("hni_sts_tx_ok_octets", sent.bytes());
    put.accept("hni_sts_rx_ok_octets", received.bytes());
    put.accept("hni_tx_paused_1", sent.waitNs());
    put.accept("hni_rx_paused_1", received.waitNs());
    put.accept("parbs_tarb_pi_posted_pkts", packets);
    put.accept("parbs_tarb_pi_posted_blocked_cnt", (long) blockedNs);
    put.accept("lpe_net_match_priority_0", adapter.expected);
    put.accept("lpe_net_match_overflow_0", adapter.unexpected);
    put.accept("pct_no_trs_nacks", adapter.refusals);
    put.accept("pct_retry_srb_requests", adapter.refusals);
    put.accept("hni_llr_tx_replay_event", damaged(terminal.channel()));
    put.accept("hni_llr_rx_replay_event", damaged);
    put.accept("hni_pcs_uncorrected_cw", damaged);
    put.accept("hni_pcs_corrected_cw", (long) (quirk * world.nowNs() / 1e5) + 900 * damaged);
  }

  private void readInfiniBand(Terminal terminal, PortCounters sent, PortCounters received) {
    String device = terminal.adapter() + ":1";
    ObjLongConsumer<String> put = (name, value) -> add(terminal.host(), device, name, value);
    long damaged = damaged(terminal.channel() ^ 1);
    // Some ports still hold errors from before the job.
    long old = Math.max(0, new Dice(world.plan.seed + terminal.id()).below(100) - 80);
    put.accept("port_xmit_data", sent.bytes() / 4);
    put.accept("port_rcv_data", received.bytes() / 4);
    put.accept("port_xmit_packets", sent.packets());
    put.accept("port_rcv_packets", received.packets());
    put.accept("port_xmit_wait", sent.waitNs());
    put.accept("symbol_error", old + damaged);
    put.accept("port_rcv_errors", damaged);
    put.accept("packet_seq_err", damaged(terminal.channel()));
  }

  private void readSwitchPort(Channel channel) {
    Node node = world.machine.fabric.nodes().get(channel.node());
    if (node.isSwitch()) {
      PortCounters sent = world.simulation.counters(channel.id());
      String port = String.valueOf(channel.port());
      add(node.name(), port, "port_xmit_data", sent.bytes() / 4);
      add(node.name(), port, "port_xmit_packets", sent.packets());
      add(node.name(), port, "port_xmit_wait", sent.waitNs());
    }
  }

  /** The port that received the damage reports it. */
  private void report(int id, long errors) {
    long increase = errors - reported.getOrDefault(id, 0L);
    reported.put(id, errors);
    if (increase > 0) {
      Channel channel = world.machine.fabric.channels().get(id);
      List<Node> nodes = world.machine.fabric.nodes();
      rows.add(
          new EventRow(
              EPOCH_NS + world.nowNs(),
              nodes.get(channel.peer()).name(),
              channel.peerPort(),
              EventType.LINK_ERROR.label(),
              "warning",
              increase,
              null,
              null,
              nodes.get(channel.node()).name(),
              channel.port(),
              "PortRcvErrors",
              false));
    }
  }

  private long damaged(int channel) {
    return world.tallies.damaged.getOrDefault(channel, 0L);
  }

  private void add(String host, String device, String name, long value) {
    rows.add(new CounterRow(host, device, name, EPOCH_NS + world.nowNs(), value));
  }
}
