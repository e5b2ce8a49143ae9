package weft.merge;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * Finds a constant shift for each host. An edge says that something on one host precedes something
 * on another by {@code slack}, which shifts turn into {@code slack + shift[to] - shift[from]}. To
 * keep all those at or above a margin is a system of difference constraints, solved by
 * Bellman-Ford. Node 0 is the reference, and stays where it is.
 */
final class SlackGraph {
  /** A cycle with more slack than this on each edge shows waiting, and no network's latency. */
  static final long MAX_LATENCY_NS = 100_000;

  private static final long UNBOUNDED = Long.MIN_VALUE;
  private static final int NONE = -1;

  private final int nodes;
  private final IntArrayList from = new IntArrayList();
  private final IntArrayList to = new IntArrayList();
  private final LongArrayList slackNs = new LongArrayList();

  SlackGraph(int nodes) {
    this.nodes = nodes;
  }

  void add(int fromNode, int toNode, long slack) {
    from.add(fromNode);
    to.add(toNode);
    slackNs.add(slack);
  }

  /**
   * The least mean slack around a cycle, which no shifts change, and so the widest margin that all
   * edges can have. Negative if the edges contradict each other; empty if no cycle is tight.
   */
  OptionalLong latencyNs() {
    long marginNs = MAX_LATENCY_NS;
    long[] shifts = new long[nodes];
    int[] raisedBy = new int[nodes];
    Arrays.fill(raisedBy, NONE);
    for (int sweep = 0; sweep(shifts, from, to, marginNs, sweep, raisedBy); sweep++) {
      long meanNs = cycles(raisedBy).stream().mapToLong(this::meanSlackNs).min().orElse(marginNs);
      if (meanNs < marginNs) {
        marginNs = meanNs;
        Arrays.fill(shifts, 0);
        Arrays.fill(raisedBy, NONE);
      }
    }
    return marginNs == MAX_LATENCY_NS ? OptionalLong.empty() : OptionalLong.of(marginNs);
  }

  /**
   * Makes room for the margin: each cycle that is too tight shares the shortfall among its edges.
   */
  void loosen(long marginNs) {
    long[] shifts = new long[nodes];
    int[] raisedBy = new int[nodes];
    Arrays.fill(raisedBy, NONE);
    for (int sweep = 0; sweep(shifts, from, to, marginNs, sweep, raisedBy); sweep++) {
      for (IntList cycle : cycles(raisedBy)) {
        long shortfallNs = Math.max(0, marginNs - meanSlackNs(cycle));
        for (int edge : cycle.toIntArray()) {
          slackNs.set(edge, slackNs.getLong(edge) + shortfallNs);
          raisedBy[to.getInt(edge)] = NONE;
        }
      }
    }
  }

  /**
   * Shifts near {@code wanted} that give each edge the margin, for which every cycle must have
   * room. Where either end of an edge could give way, each goes half the distance.
   */
  long[] nearest(long[] wanted, long marginNs) {
    long[] lowest = raised(onlyReference(), from, to, marginNs);
    long[] negatedHighest = raised(onlyReference(), to, from, marginNs);
    long[] up = new long[nodes];
    long[] negatedDown = new long[nodes];
    for (int node = 0; node < nodes; node++) {
      negatedDown[node] = Math.max(-Math.max(wanted[node], lowest[node]), negatedHighest[node]);
      up[node] = -negatedDown[node];
    }
    raised(up, from, to, marginNs);
    raised(negatedDown, to, from, marginNs);
    Arrays.setAll(up, node -> Math.floorDiv(up[node] - negatedDown[node], 2));
    return up;
  }

  private long[] onlyReference() {
    long[] shifts = new long[nodes];
    Arrays.fill(shifts, 1, nodes, UNBOUNDED);
    return shifts;
  }

  /** Raises shifts in place, as little as will do. With the edges reversed, lowers negated ones. */
  private long[] raised(long[] shifts, IntArrayList tails, IntArrayList heads, long marginNs) {
    int[] raisedBy = new int[nodes];
    int sweep = 0;
    while (sweep(shifts, tails, heads, marginNs, sweep, raisedBy)) {
      sweep++;
    }
    return shifts;
  }

  /** Sweeps alternate in direction, so that a chain of hosts settles at once either way round. */
  private boolean sweep(
      long[] shifts, IntArrayList tails, IntArrayList heads, long margin, int sweep, int[] by) {
    boolean changed = false;
    int edges = slackNs.size();
    for (int i = 0; i < edges; i++) {
      int edge = sweep % 2 == 0 ? i : edges - 1 - i;
      long tail = shifts[tails.getInt(edge)];
      int head = heads.getInt(edge);
      long needed = tail + margin - slackNs.getLong(edge);
      if (tail != UNBOUNDED && shifts[head] < needed) {
        shifts[head] = needed;
        by[head] = edge;
        changed = true;
      }
    }
    return changed;
  }

  /** The cycles among the edges that last raised each node. Each is too tight for the margin. */
  private List<IntList> cycles(int[] raisedBy) {
    List<IntList> cycles = new ArrayList<>();
    int[] walk = new int[nodes];
    Arrays.fill(walk, NONE);
    for (int start = 0; start < nodes; start++) {
      int node = start;
      while (walk[node] == NONE && raisedBy[node] != NONE) {
        walk[node] = start;
        node = from.getInt(raisedBy[node]);
      }
      if (walk[node] == start) {
        IntList edges = IntArrayList.of(raisedBy[node]);
        for (int at = from.getInt(raisedBy[node]); at != node; at = from.getInt(raisedBy[at])) {
          edges.add(raisedBy[at]);
        }
        cycles.add(edges);
      }
    }
    return cycles;
  }

  private long meanSlackNs(IntList cycle) {
    return Math.floorDiv(cycle.intStream().mapToLong(slackNs::getLong).sum(), cycle.size());
  }
}
