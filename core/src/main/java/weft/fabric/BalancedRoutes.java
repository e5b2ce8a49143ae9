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
            .sorted(Comparator.comparingInt(node -> ways.hops()[node]))
            .mapToInt(Integer::intValue)
            .toArray();
    cost[leaf] = 0;
    for (int terminal : graph.terminalsAt[leaf]) {
      ports[leaf][terminal] = portOf(graph.delivery[terminal]);
      for (int node : nearestFirst) {
        choose(node, ways.choices()[node]);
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

  private void choose(int node, int[] choices) {
    double least = Double.POSITIVE_INFINITY;
    for (int channel : choices) {
      double total = load[channel] + weight[channel] + cost[graph.peer[channel]];
      if (total < least) {
        least = total;
        taken[node] = channel;
      }
    }
    cost[node] = least;
  }

  private char portOf(int channel) {
    return (char) graph.channels.get(channel).port();
  }
}
