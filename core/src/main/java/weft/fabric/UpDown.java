package weft.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The shortest paths that cannot deadlock.
 *
 * <p>Switches are put in one order, and a path goes up (to earlier switches), then down, and never
 * up again, so channels cannot wait for each other in a circle. The order starts at a leaf, climbs
 * through the switches above it, and then always takes the highest switch within reach. That keeps
 * every shortest path between the leaves of a fat-tree, and since each switch has an earlier
 * neighbour it also joins every pair that is cabled together, such as hosts on two spines.
 *
 * <p>Not thread-safe.
 */
final class UpDown {
  static final int[] NONE = {};
  private static final int FAR = Integer.MAX_VALUE / 2;

  private final Graph graph;
  private final int[] order;
  private final int[][] up;
  private final int[][] down;
  private final int[] scratch;
  private final int[][] latest;
  private final Map<List<Integer>, int[]> shared = new HashMap<>();

  /** By switch: the channels that lead towards one destination switch, and how far it is. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Ways(int[][] choices, int[] hops) {}

  UpDown(Graph graph, int[] level) {
    this.graph = graph;
    order = order(graph, level);
    int[] rank = new int[graph.size()];
    for (int i = 0; i < order.length; i++) {
      rank[order[i]] = i;
    }
    int size = Arrays.stream(order).max().orElse(-1) + 1;
    up = new int[size][];
    down = new int[size][];
    for (int node : order) {
      int[] trunks = graph.trunks[node];
      up[node] = Arrays.stream(trunks).filter(c -> rank[graph.peer[c]] < rank[node]).toArray();
      down[node] = Arrays.stream(trunks).filter(c -> rank[graph.peer[c]] > rank[node]).toArray();
    }
    scratch = new int[graph.channels.size()];
    latest = new int[size][0];
  }

  Ways towards(int target) {
    int[] descent = descents(target);
    int[] hops = new int[up.length];
    int[][] choices = new int[up.length][];
    // A table cannot tell where a packet came from: who may receive one from above must descend.
    boolean[] descending = new boolean[up.length];
    for (int node : order) {
      int best = descent[node];
      int[] climbs = descending[node] ? NONE : up[node];
      for (int channel : climbs) {
        best = Math.min(best, hops[graph.peer[channel]] + 1);
      }
      int count = 0;
      for (int channel : climbs) {
        if (hops[graph.peer[channel]] + 1 == best) {
          scratch[count++] = channel;
        }
      }
      for (int channel : down[node]) {
        if (descent[graph.peer[channel]] + 1 == best) {
          scratch[count++] = channel;
          descending[graph.peer[channel]] = true;
        }
      }
      hops[node] = best;
      choices[node] = share(node, count);
    }
    return new Ways(choices, hops);
  }

  private int[] descents(int target) {
    int[] hops = new int[up.length];
    Arrays.fill(hops, FAR);
    hops[target] = 0;
    for (int i = order.length - 1; i >= 0; i--) {
      int node = order[i];
      if (hops[node] < FAR) {
        for (int channel : up[node]) {
          hops[graph.peer[channel]] = Math.min(hops[graph.peer[channel]], hops[node] + 1);
        }
      }
    }
    return hops;
  }

  /** A switch has few distinct sets of choices, and mostly the same as for the last target. */
  private int[] share(int node, int count) {
    if (!Arrays.equals(latest[node], 0, latest[node].length, scratch, 0, count)) {
      int[] set = Arrays.copyOf(scratch, count);
      latest[node] = shared.computeIfAbsent(Arrays.stream(set).boxed().toList(), key -> set);
    }
    return latest[node];
  }

  private static int[] order(Graph graph, int[] level) {
    Comparator<Integer> bestRootFirst =
        Comparator.<Integer>comparingInt(node -> level[node])
            .thenComparingInt(node -> -graph.neighbours(node).length);
    int[] found = new int[graph.size()];
    int count = 0;
    boolean[] aboveRoot = new boolean[graph.size()];
    Queue<Integer> reach =
        new PriorityQueue<>(
            Comparator.<Integer>comparingInt(node -> aboveRoot[node] ? -FAR : -level[node])
                .thenComparingInt(node -> found[node]));
    List<Integer> order = new ArrayList<>();
    for (int root : Arrays.stream(graph.switches).boxed().sorted(bestRootFirst).toList()) {
      if (found[root] == 0) {
        found[root] = ++count;
        aboveRoot[root] = true;
        reach.add(root);
      }
      while (!reach.isEmpty()) {
        int node = reach.remove();
        order.add(node);
        for (int next : graph.neighbours(node)) {
          if (found[next] == 0) {
            found[next] = ++count;
            aboveRoot[next] = aboveRoot[node] && level[next] > level[node];
            reach.add(next);
          }
        }
      }
    }
    return order.stream().mapToInt(Integer::intValue).toArray();
  }
}
