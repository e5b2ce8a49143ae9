package weft.topology;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.WeftException;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Routing;
import weft.fabric.Terminal;

/** A switch on a route, with the ports by which a packet enters and leaves. */
public record Hop(int number, String node, int inPort, int outPort) {
  /**
   * The static route, which is empty from a terminal to itself.
   *
   * @throws WeftException if it does not arrive, naming where it goes wrong
   */
  public static List<Hop> between(Fabric fabric, Terminal source, Terminal destination) {
    List<Hop> hops = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    Channel in = fabric.channels().get(source.channel());
    while (!source.equals(destination) && in.id() != (destination.channel() ^ 1)) {
      int node = in.peer();
      int next =
          fabric.level(node) > 0 && seen.add(node)
              ? fabric.routing().next(node, destination.id())
              : Routing.NO_ROUTE;
      if (next == Routing.NO_ROUTE) {
        throw new WeftException(
            "no route from %s to %s: %s"
                .formatted(
                    source.host(), destination.host(), cause(fabric, hops, in, destination)));
      }
      Channel out = fabric.channels().get(next);
      hops.add(new Hop(hops.size() + 1, Links.name(fabric, node), in.peerPort(), out.port()));
      in = out;
    }
    return List.copyOf(hops);
  }

  private static String cause(Fabric fabric, List<Hop> hops, Channel last, Terminal destination) {
    String name = Links.name(fabric, last.peer());
    String advice = "; take the wiring and the tables at the same moment";
    if (fabric.level(last.peer()) == 0) {
      return "the tables deliver by " + fabric.describe(last.id()) + advice;
    }
    if (!new Islands(fabric).join(last.peer(), fabric.leaf(destination.id()))) {
      return "no cables join them; if a host is on two subnets, choose with HOST:ADAPTER";
    }
    return hops.stream().anyMatch(hop -> hop.node.equals(name))
        ? "the tables loop through " + name + advice
        : "the table of " + name + " has no entry for it, or names a port without a link" + advice;
  }
}
