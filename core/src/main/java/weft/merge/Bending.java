package weft.merge;

import it.unimi.dsi.fastutil.longs.Long2LongAVLTreeMap;
import it.unimi.dsi.fastutil.longs.Long2LongSortedMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.merge.Tightest.Bound;

/**
 * Bends clock maps towards the evidence. Each window of time in which something is out of order
 * gets constant corrections of its own; these become knots, with straight lines between them.
 */
final class Bending {
  /** About the least latency of any network. Without it, each correction would only just do. */
  private static final long MIN_MARGIN_NS = 1_000;

  private final ClockMap[] clocks;
  private final long windowNs;

  /** For each host, corrections by its own time. */
  private final List<Long2LongSortedMap> knots = new ArrayList<>();

  private Bending(ClockMap[] clocks, long windowNs) {
    this.clocks = clocks;
    this.windowNs = windowNs;
    for (int host = 0; host < clocks.length; host++) {
      knots.add(new Long2LongAVLTreeMap());
    }
  }

  static ClockMap[] of(ClockMap[] clocks, Tightest tightest) {
    Bending bending = new Bending(clocks, tightest.windowNs());
    List<Bound> bounds = tightest.bounds();
    int start = 0;
    for (int end = 1; end <= bounds.size(); end++) {
      if (end == bounds.size() || bounds.get(end).window != bounds.get(start).window) {
        bending.correct(bounds.subList(start, end));
        start = end;
      }
    }
    ClockMap[] bent = new ClockMap[clocks.length];
    Arrays.setAll(bent, bending::bend);
    return bent;
  }

  private void correct(List<Bound> window) {
    int[] hosts =
        window.stream()
            .flatMapToInt(b -> IntStream.of(0, b.from, b.to))
            .sorted()
            .distinct()
            .toArray();
    long[] shifts = new long[hosts.length];
    if (window.stream().anyMatch(bound -> bound.slackNs < 0)) {
      SlackGraph graph = new SlackGraph(hosts.length);
      window.forEach(b -> graph.add(node(hosts, b.from), node(hosts, b.to), b.slackNs));
      // Half the latency leaves alone the hosts that are in order already.
      long marginNs = Math.max(MIN_MARGIN_NS, graph.latencyNs().orElse(0) / 2);
      graph.loosen(marginNs);
      shifts = graph.nearest(shifts, marginNs);
    }
    // All hosts bend at the same moment, so that those that move together stay together.
    long middleNs = window.get(0).window * windowNs + windowNs / 2;
    boolean[] placed = new boolean[hosts.length];
    for (Bound bound : window) {
      for (int host : new int[] {bound.from, bound.to}) {
        int node = node(hosts, host);
        if (!placed[node]) {
          placed[node] = true;
          long nearNs = host == bound.from ? bound.fromNs : bound.toNs;
          knots.get(host).put(clocks[host].localNs(middleNs, nearNs), shifts[node]);
        }
      }
    }
  }

  private ClockMap bend(int host) {
    ClockMap clock = clocks[host];
    long[] shifts = knots.get(host).values().toLongArray();
    return Arrays.stream(shifts).allMatch(shift -> shift == 0)
        ? clock
        : clock.plus(new ClockMap(knots.get(host).keySet().toLongArray(), shifts));
  }

  private static int node(int[] hosts, int host) {
    return Arrays.binarySearch(hosts, host);
  }
}
