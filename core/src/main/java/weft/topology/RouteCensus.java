package weft.topology;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Routing;
import weft.fabric.Terminal;

/** Follows the static route of every ordered pair of terminals. A leaf's sources go as one. */
final class RouteCensus {
  /** By channel: the pairs whose route arrives and takes it. */
  final long[] routes;

  /** By channel: the destinations of those routes. */
  final int[] destinations;

  /** Pairs that cables join but the tables do not, by the switch at which they go wrong. */
  final Map<Integer, Lost> lost = new TreeMap<>();

  /** Some pairs, and the first of them. */
  record Lost(long pairs, int source, int destination) {}

  private final Fabric fabric;
  private final Islands islands;
  private final int[] peer;
  private final int[] lastDestination;
  private final int[] path;

  /** By node: the walk that last came by, which tells a loop. */
  private final long[] visit;

  private long walk;

  RouteCensus(Fabric fabric, Islands islands) {
    this.fabric = fabric;
    this.islands = islands;
    peer = fabric.channels().stream().mapToInt(Channel::peer).toArray();
    routes = new long[peer.length];
    destinations = new int[peer.length];
    lastDestination = new int[peer.length];
    Arrays.fill(lastDestination, -1);
    path = new int[fabric.nodes().size()];
    visit = new long[fabric.nodes().size()];
    List<List<Terminal>> leaves =
        List.copyOf(
            fabric.terminals().stream()
                .collect(groupingBy(t -> fabric.leaf(t.id()), TreeMap::new, toList()))
                .values());
    long[] arriving = new long[leaves.size()];
    for (Terminal destination : fabric.terminals()) {
      for (int leaf = 0; leaf < arriving.length; leaf++) {
        if (follow(leaves.get(leaf), destination)) {
          arriving[leaf]++;
          // A terminal has no route to itself.
          routes[destination.channel()] -= isOn(leaves.get(leaf), destination) ? 1 : 0;
        }
      }
    }
    for (int leaf = 0; leaf < arriving.length; leaf++) {
      for (Terminal source : leaves.get(leaf)) {
        routes[source.channel()] += arriving[leaf];
      }
    }
  }

  private boolean follow(List<Terminal> sources, Terminal destination) {
    int target = destination.id();
    int node = fabric.leaf(sources.get(0).id());
    int pairs = sources.size() - (isOn(sources, destination) ? 1 : 0);
    if (pairs == 0 || !islands.join(node, fabric.leaf(target))) {
      return false;
    }
    walk++;
    for (int length = 0; ; length++) {
      visit[node] = walk;
      int channel = fabric.routing().next(node, target);
      path[length] = channel;
      if (channel == (destination.channel() ^ 1)) {
        count(length + 1, pairs, target);
        return true;
      }
      if (channel == Routing.NO_ROUTE
          || fabric.level(peer[channel]) == 0
          || visit[peer[channel]] == walk) {
        int source = sources.get(sources.get(0).id() == target ? 1 : 0).id();
        lost.merge(
            node,
            new Lost(pairs, source, target),
            (a, b) -> new Lost(a.pairs + b.pairs, a.source, a.destination));
        return false;
      }
      node = peer[channel];
    }
  }

  private boolean isOn(List<Terminal> leaf, Terminal terminal) {
    return fabric.leaf(leaf.get(0).id()) == fabric.leaf(terminal.id());
  }

  private void count(int length, int pairs, int destination) {
    for (int hop = 0; hop < length; hop++) {
      int channel = path[hop];
      routes[channel] += pairs;
      if (lastDestination[channel] != destination) {
        lastDestination[channel] = destination;
        destinations[channel]++;
      }
    }
  }
}
