package weft.diagnose.time;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.run.Dataset;

/** Splits time by the totals of calls: a rank waited for as long as the busiest worked more. */
final class Totals {
  private record Sum(int endpoint, double mpiNs, double ioNs) {}

  private final Job job;
  private final Map<Integer, Sum> sums;

  private Totals(Job job, Map<Integer, Sum> sums) {
    this.job = job;
    this.sums = sums;
  }

  static Totals read(Dataset data, Job job) {
    String sql =
        """
        SELECT endpoint, coalesce(sum(time_ns) FILTER (api = 'mpi'), 0)::DOUBLE,
          coalesce(sum(time_ns) FILTER (api <> 'mpi'), 0)::DOUBLE
        FROM profile WHERE NOT nested AND api <> 'region' AND %s GROUP BY endpoint
        """
            .formatted(job.owns("endpoint"));
    return new Totals(
        job, data.list(Sum.class, sql).stream().collect(Collectors.toMap(Sum::endpoint, s -> s)));
  }

  TimeSplit split() {
    double leastNs = sums.values().stream().mapToDouble(Sum::mpiNs).min().orElse(0);
    List<RankTime> times = new ArrayList<>();
    for (Rank rank : job.ranks()) {
      Sum sum = sums.getOrDefault(rank.endpoint(), new Sum(0, leastNs, 0));
      double computeNs = Math.max(0, rank.durationNs() - sum.mpiNs - sum.ioNs);
      times.add(new RankTime(rank, computeNs, 0, 0, sum.mpiNs - leastNs, leastNs, sum.ioNs));
    }
    return new TimeSplit(false, times, List.of(), List.of(), List.of(), 0);
  }
}
