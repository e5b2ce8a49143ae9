package weft.diagnose.network;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.table.TimeRange;

/**
 * Finds slow stretches in profile mode, whose totals come in bins of a second or more. Totals hold
 * waits for late partners too, but a late rank does not wait itself. So a stretch counts only as
 * far as the calls of every rank took longer.
 */
final class SlowBins {
  private static final String BINS =
      """
      WITH bins AS (
        SELECT endpoint, name, site, start_ns, max(end_ns) AS end_ns, sum(calls) AS calls,
          sum(time_ns) AS ns, round(2 * log2(1 + coalesce(sum(bytes), 0) / sum(calls))) AS size
        FROM profile WHERE api = 'mpi' AND NOT nested AND calls > 0 AND time_ns > 0
          AND start_ns IS NOT NULL AND end_ns IS NOT NULL AND %s
        GROUP BY endpoint, name, site, start_ns),
      priced AS (
        SELECT *, calls * min(ns / calls) FILTER (calls >= 4)
          OVER (PARTITION BY endpoint, name, site, size) AS best_ns FROM bins)
      SELECT endpoint, start_ns, max(end_ns), sum(ns)::DOUBLE, sum(least(ns, best_ns))::DOUBLE
      FROM priced WHERE best_ns IS NOT NULL GROUP BY endpoint, start_ns ORDER BY ALL
      """;

  private record Bin(int endpoint, long startNs, long endNs, double ns, double bestNs) {}

  private SlowBins() {}

  static Optional<Slowdown> find(Subject subject) {
    if (subject.split().traced()) {
      return Optional.empty();
    }
    Map<Integer, List<Bin>> slowByRank =
        subject.data().list(Bin.class, BINS.formatted(subject.job().owns("endpoint"))).stream()
            .filter(bin -> bin.ns > Slowdown.LEAST_FACTOR * bin.bestNs)
            .collect(Collectors.groupingBy(Bin::endpoint));
    if (slowByRank.isEmpty() || slowByRank.size() < subject.job().ranks().size()) {
      return Optional.empty();
    }
    List<Bin> slow =
        Collections.min(slowByRank.values(), Comparator.comparingDouble(SlowBins::excessNs));
    Stretches during =
        Stretches.of(slow.stream().map(bin -> new TimeRange(bin.startNs, bin.endNs)).toList())
            .bridged(Curve.binNs(subject.job().range()));
    double tookNs = slow.stream().mapToDouble(Bin::ns).sum();
    String evidence =
        "%s, every rank's MPI calls took longer than at the run's best, %s times as long or more."
            .formatted(during.when(subject), Words.factor(tookNs / (tookNs - excessNs(slow))));
    return Optional.of(new Slowdown(Slowdown.Basis.QUIET_TIMES, during, excessNs(slow), evidence));
  }

  private static double excessNs(List<Bin> bins) {
    return bins.stream().mapToDouble(bin -> bin.ns - bin.bestNs).sum();
  }
}
