package weft.diagnose.time;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weft.run.Dataset;

/**
 * How much of a job its trace shows.
 *
 * @param threads by endpoint, the one thread whose time is split
 * @param sleepers the endpoints that were asleep for much of their time
 * @param calls the rows of all threads
 * @param complete waits can be measured call by call
 */
record Coverage(
    Map<Integer, Integer> threads, Set<Integer> sleepers, long calls, boolean complete) {
  /** Of the time in MPI. Waits in calls that are only known as totals would be missed. */
  private static final double MOST_UNSEEN_SHARE = 0.1;

  /** The first thread stands for its rank, unless another makes this many times its MPI calls. */
  private static final int FIRST_THREAD_WEIGHT = 10;

  /** Runnable for less than 70% of the time. Start-up and I/O alone seldom sleep for more. */
  private static final String SLEEPERS =
      """
      SELECT id FROM (
        SELECT id, (max(value) - min(value)) / (max(time_ns) - min(time_ns) + 1) AS share
        FROM counters c JOIN endpoints e
          ON c.run = e.run AND c.host = e.host AND c.device = 'pid:' || e.pid
        WHERE name IN ('run_ns', 'run_wait_ns') AND %s GROUP BY id, name HAVING count(*) > 1)
      GROUP BY id HAVING sum(share) < 0.7
      """;

  private record Strand(
      int endpoint, int thread, long rows, long mpiRows, double mpiNs, double foldedNs) {
    long claim() {
      return thread == 0 ? FIRST_THREAD_WEIGHT * mpiRows + 1 : mpiRows;
    }
  }

  static Coverage of(Dataset data, Job job) {
    String sql =
        """
        SELECT endpoint, thread, count(*), count(*) FILTER (api = 'mpi'),
          sum(CASE WHEN api = 'mpi' THEN duration_ns ELSE 0 END)::DOUBLE,
          sum(CASE WHEN count = 1 THEN 0 WHEN api = 'mpi' AND NOT %s
            THEN duration_ns ELSE 0 END)::DOUBLE
        FROM calls WHERE %s GROUP BY ALL ORDER BY ALL
        """
            .formatted(MpiFamily.POLL.sql(), job.owns("endpoint"));
    List<Strand> strands = data.list(Strand.class, sql);
    String untraced =
        "SELECT coalesce(sum(time_ns), 0)::DOUBLE FROM profile"
            + " WHERE NOT traced AND NOT nested AND api IN ('mpi', 'mpiio', 'posix', 'stdio') AND "
            + job.owns("endpoint");
    double unseenNs =
        data.list(Double.class, untraced).get(0)
            + strands.stream().mapToDouble(Strand::foldedNs).sum();
    double mpiNs = strands.stream().mapToDouble(Strand::mpiNs).sum();
    Map<Integer, Integer> threads = new HashMap<>();
    strands.stream()
        .collect(
            Collectors.groupingBy(
                Strand::endpoint, Collectors.maxBy(Comparator.comparingLong(Strand::claim))))
        .forEach((endpoint, main) -> threads.put(endpoint, main.orElseThrow().thread));
    return new Coverage(
        threads,
        Set.copyOf(data.list(Integer.class, SLEEPERS.formatted(job.owns("id")))),
        strands.stream().mapToLong(Strand::rows).sum(),
        mpiNs > 0 && unseenNs <= MOST_UNSEEN_SHARE * mpiNs);
  }
}
