package weft.sim;

import java.util.SplittableRandom;
import weft.WeftException;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Routing;
import weft.fabric.Terminal;

/** The fabric in motion: its ports and adapters, and the switching between them. */
final class Network {
  /** InfiniBand's own limit on a path. */
  private static final int MOST_HOPS = 64;

  final Packets packets = new Packets();
  final Agenda agenda;
  final Fabric fabric;
  final Settings settings;
  final Ports ports;

  /** By terminal. */
  final Adapter[] adapters;

  long deliveredPackets;

  /** For each channel, the switch that it leads to, or the complement of the terminal. */
  private final int[] ends;

  private final Routing routing;
  private final long switchDelayPs;
  private final SplittableRandom ties;

  Network(Fabric fabric, Settings settings) {
    this.fabric = fabric;
    this.settings = settings;
    routing = fabric.routing();
    switchDelayPs = Time.ofNs(settings.switchDelayNs());
    ties = new SplittableRandom(settings.seed());
    agenda = new Agenda(fabric.channels().size());
    ports = new Ports(fabric.channels(), settings, packets, agenda);
    ends = fabric.channels().stream().mapToInt(Channel::peer).toArray();
    adapters = new Adapter[fabric.terminals().size()];
    for (Terminal terminal : fabric.terminals()) {
      adapters[terminal.id()] = new Adapter(terminal, this);
      ends[terminal.channel() ^ 1] = ~terminal.id();
    }
  }

  void fire(int event, long nowPs) {
    if (event < ends.length) {
      crossed(event, nowPs);
    } else {
      agenda.other(event).fire(nowPs);
    }
  }

  /** Frees the packet's place in its host's buffer, and counts it towards its message. */
  void deliver(int packet, long nowPs) {
    Message message = packets.message(packet);
    int creditor = packets.creditor(packet);
    int creditBytes = packets.creditBytes(packet);
    packets.release(packet);
    deliveredPackets++;
    ports.lanes.repay(creditor, creditBytes, nowPs);
    message.packetArrived(nowPs);
  }

  private void crossed(int channel, long nowPs) {
    int lane = ports.turn(channel);
    int packet = ports.finish(channel);
    int origin = ends[channel ^ 1];
    if (origin < 0) {
      adapters[~origin].sent(lane, nowPs);
    }
    ports.send(channel, nowPs);
    int end = ends[channel];
    if (end >= 0) {
      forward(packet, end, lane, nowPs);
    } else if (~end == packets.destination(packet)) {
      adapters[~end].receive(packet, nowPs);
    } else {
      throw lost(packet, fabric.channels().get(channel).peer(), "ends at");
    }
  }

  /** Queues a packet that has arrived at a switch for the port that it leaves by. */
  private void forward(int packet, int node, int lane, long nowPs) {
    int destination = packets.destination(packet);
    int channel =
        settings.adaptive()
            ? leastLoaded(routing.choices(node, destination), lane)
            : routing.next(node, destination);
    if (channel == Routing.NO_ROUTE || packets.hop(packet) > MOST_HOPS) {
      throw lost(packet, node, channel == Routing.NO_ROUTE ? "ends at" : "runs in a loop through");
    }
    ports.add(channel, lane, packet, nowPs + switchDelayPs, nowPs);
  }

  private WeftException lost(int packet, int node, String fate) {
    Message message = packets.message(packet);
    return new WeftException(
        "the route from %s to %s %s %s%s"
            .formatted(
                adapters[message.source].host(),
                adapters[message.destination].host(),
                fate,
                fabric.nodes().get(node).name(),
                fabric.hasTables() && !settings.adaptive()
                    ? "; leave out the forwarding tables to have routes computed"
                    : "; no cables join the two"));
  }

  /** The search starts at a random port, so that ties favour none. */
  private int leastLoaded(int[] choices, int lane) {
    if (choices.length <= 1) {
      return choices.length == 0 ? Routing.NO_ROUTE : choices[0];
    }
    int best = Routing.NO_ROUTE;
    long least = Long.MAX_VALUE;
    int at = (int) ((Integer.toUnsignedLong(ties.nextInt()) * choices.length) >>> Integer.SIZE);
    for (int left = choices.length; left > 0 && least > 0; left--) {
      int load = ports.lanes.loadBytes(ports.lanes.of(choices[at], lane));
      if (load < least) {
        least = load;
        best = choices[at];
      }
      at = at + 1 == choices.length ? 0 : at + 1;
    }
    return best;
  }
}
