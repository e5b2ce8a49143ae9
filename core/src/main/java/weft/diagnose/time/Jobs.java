package weft.diagnose.time;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Groups processes into jobs. Beside MPI ranks, launchers and other processes are no job. */
final class Jobs {
  /**
   * Every recording has a job 1, and the Darshan logs of one batch job share its id. So where ranks
   * repeat, each source has a job of its own.
   */
  private static final String PROCESSES =
      """
      SELECT run, job,
        CASE WHEN count(rank) OVER named > count(DISTINCT rank) OVER named THEN source_id END,
        id, rank, host, pid, start_ns, end_ns
      FROM endpoints
      WHERE end_ns > start_ns AND (rank IS NOT NULL OR id IN (SELECT endpoint FROM profile))
      WINDOW named AS (PARTITION BY run, job)
      QUALIFY rank IS NOT NULL OR count(rank) OVER (PARTITION BY run) = 0
      ORDER BY id
      """;

  private record Member(
      String run,
      @Nullable String job,
      @Nullable Integer source,
      int id,
      @Nullable Integer rank,
      @Nullable String host,
      @Nullable Integer pid,
      long startNs,
      long endNs) {}

  private record Key(String run, @Nullable String job, @Nullable Integer source) {}

  private Jobs() {}

  static List<Job> read(Dataset data) {
    Map<Key, List<Rank>> jobs = new LinkedHashMap<>();
    for (Member one : data.list(Member.class, PROCESSES)) {
      List<Rank> ranks =
          jobs.computeIfAbsent(new Key(one.run, one.job, one.source), key -> new ArrayList<>());
      int rank = Objects.requireNonNullElse(one.rank, ranks.size());
      ranks.add(new Rank(one.id, rank, one.host, one.pid, one.startNs, one.endNs));
    }
    if (jobs.isEmpty()) {
      TimeRange span = data.span().orElse(new TimeRange(0, 0));
      return List.of(new Job(data.members().get(0).name(), null, List.of(), span));
    }
    return jobs.entrySet().stream().map(job -> job(job.getKey(), job.getValue())).toList();
  }

  private static Job job(Key key, List<Rank> ranks) {
    return new Job(
        key.run,
        key.job,
        ranks.stream().sorted(Comparator.comparingInt(Rank::rank)).toList(),
        new TimeRange(
            ranks.stream().mapToLong(Rank::startNs).min().orElseThrow(),
            ranks.stream().mapToLong(Rank::endNs).max().orElseThrow()));
  }
}
