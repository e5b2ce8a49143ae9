package weft.fabric;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Computes forwarding tables. Terminal by terminal, each switch takes the {@link UpDown} path that
 * carries the fewest routes so far, for the rate of its links.
 */
final class BalancedRoutes {
  private final Graph graph;
  private final char[][] ports;

  /** By channel: what one more route adds to its load. */
  private final double[] weight;

  private final double[] load;
  private final double[] cost;
  private final int[] taken;
  private final int[] sources;

  /** By switch: the last terminal that a leaf chose it for. */
  private final int[] lastTerminal;

  private BalancedRoutes(Graph graph) {
    this.graph = graph;
    ports = new char[graph.size()][0];
    for (int node : graph.switches) {
      ports[node] = new char[graph.leaf.length];
    }
    weight =
        graph.channels.stream()
            .mapToDouble(c -> Fabric.DEFAULT_BITS_PER_SECOND / (double) c.bitsPerSecond())
            .toArray();
    load = new double[weight.length];
    cost = new double[graph.size()];
    taken = new int[graph.size()];
    sources = new int[graph.size()];
    lastTerminal = new int[graph.size()];
    Arrays.fill(lastTerminal, -1);
  }

  static Forwarding of(Graph graph, int[] level) {
    BalancedRoutes routes = new BalancedRoutes(graph);
    UpDown paths = new UpDown(graph, level);
    for (int leaf : graph.switches) {
      if (graph.terminalsAt[leaf].length > 0) {
        routes.routeTo(leaf, paths.towards(leaf));
      }
    }
    return Forwarding.of(routes.ports);
  }

  private void routeTo(int leaf, UpDown.Ways ways) {
    int[] nearestFirst =
        Arrays.stream(graph.switches)
            .filter(node -> ways.choices()[node].length > 0)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingInt(node -> ways.hops()[node])
                    .thenComparingInt(node -> -ways.choices()[node].length))
            .mapToInt(Integer::intValue)
            .toArray();
    cost[leaf] = 0;
    for (int terminal : graph.terminalsAt[leaf]) {
      ports[leaf][terminal] = portOf(graph.delivery[terminal]);
      for (int node : nearestFirst) {
        choose(node, terminal, ways.choices()[node]);
        ports[node][terminal] = portOf(taken[node]);
        sources[node] = graph.terminalsAt[node].length;
      }
      for (int i = nearestFirst.length - 1; i >= 0; i--) {
        int node = nearestFirst[i];
        load[taken[node]] += sources[node] * weight[taken[node]];
        sources[graph.peer[taken[node]]] += sources[node];
      }
    }
  }

  /** Leaves join a path that another has begun: scattered, a terminal would leave no link free. */
  private void choose(int node, int terminal, int[] choices) {
    double least = Double.POSITIVE_INFINITY;
    boolean joins = false;
    for (int channel : choices) {
      double total = load[channel] + weight[channel] + cost[graph.peer[channel]];
      boolean begun = lastTerminal[graph.peer[channel]] == terminal;
      if (begun == joins ? total < least : begun) {
        joins = begun;
        least = total;
        taken[node] = channel;
      }
    }
    cost[node] = least;
    if (graph.terminalsAt[node].length > 0) {
      lastTerminal[graph.peer[taken[node]]] = terminal;
    }
  }

  private char portOf(int channel) {
    return (char) graph.channels.get(channel).port();
  }
}
