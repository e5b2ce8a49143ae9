package weft.tally;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/**
 * Where one process spent its time. Only outermost calls count, and regions do not, so nothing
 * counts twice. Threads add up, so the parts can exceed the run time.
 *
 * @param fileIoNs in POSIX and stdio calls
 * @param restNs the run time less the other parts, and never negative
 */
public record TimeBreakdown(
    int endpoint,
    @Nullable Integer rank,
    @Nullable String host,
    @Nullable String program,
    @Nullable Long runNs,
    long mpiNs,
    long mpiioNs,
    long fileIoNs,
    @Nullable Long restNs) {
  private static final String BY_ENDPOINT =
      """
      WITH %s,
      parts AS (
        SELECT endpoint,
          coalesce(sum(time_ns) FILTER (api = 'mpi' AND NOT nested), 0)::BIGINT AS mpi,
          coalesce(sum(time_ns) FILTER (api = 'mpiio' AND NOT nested), 0)::BIGINT AS mpiio,
          coalesce(sum(time_ns) FILTER (api IN ('posix', 'stdio') AND NOT nested), 0)::BIGINT AS io
        FROM profile GROUP BY endpoint)
      SELECT id, rank, host, program, run_ns, coalesce(mpi, 0), coalesce(mpiio, 0), coalesce(io, 0),
        CASE WHEN run_ns IS NOT NULL THEN greatest(0, run_ns - coalesce(mpi + mpiio + io, 0)) END
      FROM processes LEFT JOIN parts ON id = endpoint
      WHERE run_ns IS NOT NULL OR endpoint IS NOT NULL
      ORDER BY rank, id
      """
          .formatted(Tally.PROCESSES);

  /** Recorded ranks in order, then the other processes that made calls. */
  public static List<TimeBreakdown> of(Dataset data) {
    return List.copyOf(data.list(TimeBreakdown.class, BY_ENDPOINT));
  }
}
