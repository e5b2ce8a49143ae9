package weft.fabric;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Queue;

/** Finds the tiers of a fabric from its wiring: leaves are at level 1, adapters at 0. */
final class Levels {
  private final Graph graph;
  private final int[][] neighbours;

  private Levels(Graph graph) {
    this.graph = graph;
    neighbours = new int[graph.size()][];
    Arrays.setAll(neighbours, graph::neighbours);
  }

  static int[] of(Graph graph) {
    Levels levels = new Levels(graph);
    boolean[] leaves = levels.leaves();
    int[] first = levels.above(leaves);
    for (int node : graph.switches) {
      leaves[node] |= first[node] == 3 && levels.isWiredLikeALeaf(node, first);
    }
    return levels.above(leaves);
  }

  /**
   * Spines often carry a few hosts too. Of two neighbours with hosts, the leaf is the one that has
   * more of them for each switch that it is cabled to.
   */
  private boolean[] leaves() {
    boolean[] leaves = new boolean[graph.size()];
    Comparator<Integer> mostLikelyFirst =
        Comparator.comparingDouble(
            node -> -graph.terminalsAt[node].length / (double) neighbours[node].length);
    Arrays.stream(graph.switches)
        .filter(node -> graph.terminalsAt[node].length > 0)
        .boxed()
        .sorted(mostLikelyFirst)
        .forEachOrdered(
            node -> leaves[node] = Arrays.stream(neighbours[node]).noneMatch(n -> leaves[n]));
    return leaves;
  }

  /** A leaf whose hosts are all off lies two hops from the others, as a core does. */
  private boolean isWiredLikeALeaf(int node, int[] level) {
    return Arrays.stream(neighbours[neighbours[node][0]])
        .filter(other -> level[other] == 1)
        .anyMatch(
            leaf ->
                Arrays.stream(neighbours[node])
                    .allMatch(spine -> Arrays.binarySearch(neighbours[leaf], spine) >= 0));
  }

  private int[] above(boolean[] leaves) {
    int[] level = new int[graph.size()];
    Queue<Integer> queue = new ArrayDeque<>();
    for (int node : graph.switches) {
      if (leaves[node]) {
        level[node] = 1;
        queue.add(node);
      }
    }
    while (!queue.isEmpty()) {
      int node = queue.remove();
      for (int next : neighbours[node]) {
        if (level[next] == 0) {
          level[next] = level[node] + 1;
          queue.add(next);
        }
      }
    }
    for (int node : graph.switches) {
      level[node] = Math.max(level[node], 1);
    }
    return level;
  }
}
