package weft.merge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import weft.merge.Link.Estimate;

/** Gives each host an offset and a drift, handed on from the reference along the surest links. */
final class LineFit {
  /** Reaches {@code host} over {@code link}, with the variances on the way summed. */
  private record Step<T>(int host, Link link, T value, double variance) {}

  private LineFit() {}

  /** Gives no weight to bounds that contradict each other by more than {@code hopelessNs}. */
  static ClockMap[] of(Evidence evidence, List<Link> links, long hopelessNs) {
    int hosts = evidence.hostCount();
    double[] slopes = new double[hosts];
    for (Step<Double> step : surestPaths(hosts, links, Link::drift)) {
      Link link = step.link();
      slopes[step.host()] =
          step.host() == link.second
              ? (1 + slopes[link.first]) / (1 + step.value()) - 1
              : (1 + slopes[link.second]) * (1 + step.value()) - 1;
    }
    ClockMap[] clocks = new ClockMap[hosts];
    Arrays.setAll(clocks, host -> ClockMap.line(evidence.span(host), 0, slopes[host]));
    long[] offsets = offsets(links, clocks, hopelessNs);
    Arrays.setAll(clocks, host -> ClockMap.line(evidence.span(host), offsets[host], slopes[host]));
    return clocks;
  }

  private static long[] offsets(List<Link> links, ClockMap[] clocks, long hopelessNs) {
    long[] offsets = new long[clocks.length];
    for (Step<Long> step : surestPaths(clocks.length, links, link -> link.offset(clocks))) {
      Link link = step.link();
      offsets[step.host()] =
          step.host() == link.second
              ? offsets[link.first] + step.value()
              : offsets[link.second] - step.value();
    }
    // The paths use one link for each host. The others, and cycles of one-way links, bound them.
    SlackGraph graph = new SlackGraph(clocks.length);
    links.forEach(link -> link.constrain(clocks, hopelessNs, graph));
    // A margin wider than the best estimate's error would pull that estimate off.
    double errorNs = links.stream().mapToDouble(l -> l.offset(clocks).error()).min().orElse(0);
    long marginNs = Math.min(graph.latencyNs().orElse(0), (long) errorNs);
    if (marginNs < -hopelessNs) {
      return offsets;
    }
    if (marginNs < 0) {
      // No lines will do. These come near, and are bent afterwards.
      graph.loosen(0);
    }
    return graph.nearest(offsets, Math.max(0, marginNs));
  }

  /** Dijkstra's tree from the lowest host of each connected group, parents first. */
  private static <T> List<Step<T>> surestPaths(
      int hosts, List<Link> links, Function<Link, Estimate<T>> estimator) {
    List<List<Step<T>>> onward = new ArrayList<>();
    for (int host = 0; host < hosts; host++) {
      onward.add(new ArrayList<>());
    }
    for (Link link : links) {
      Estimate<T> estimate = estimator.apply(link);
      double variance = estimate.error() * estimate.error();
      onward.get(link.first).add(new Step<>(link.second, link, estimate.value(), variance));
      onward.get(link.second).add(new Step<>(link.first, link, estimate.value(), variance));
    }
    List<Step<T>> tree = new ArrayList<>();
    boolean[] reached = new boolean[hosts];
    PriorityQueue<Step<T>> frontier =
        new PriorityQueue<>(Comparator.comparingDouble(Step::variance));
    for (int root = 0; root < hosts; root++) {
      if (!reached[root]) {
        reached[root] = true;
        frontier.addAll(onward.get(root));
      }
      while (!frontier.isEmpty()) {
        Step<T> step = frontier.remove();
        if (!reached[step.host()]) {
          reached[step.host()] = true;
          tree.add(step);
          for (Step<T> next : onward.get(step.host())) {
            double variance = step.variance() + next.variance();
            frontier.add(new Step<>(next.host(), next.link(), next.value(), variance));
          }
        }
      }
    }
    return tree;
  }
}
