package weft.tally;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.Direction;

/**
 * Where one process spent its time. Only outermost calls count, and regions do not, so nothing
 * counts twice. Threads add up, so the parts can exceed the run time.
 *
 * @param fileIoNs in POSIX and stdio calls, and in system calls on files; where a source names no
 *     files, in all that read or write
 * @param systemNs in other system calls
 * @param restNs the run time less the other parts, and never negative
 * @param evened it has an equal share of times that are known only as a sum over ranks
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
    long systemNs,
    @Nullable Long restNs,
    boolean evened) {

  private static final String BY_ENDPOINT =
      """
      WITH %s,
      sources AS (SELECT run, source_id, count(file) > 0 AS names_files FROM profile GROUP BY ALL),
      parts AS (
        SELECT run, source_id, endpoint, sum(time_ns) AS time_ns,
          CASE WHEN api IN ('mpi', 'mpiio') THEN api
            WHEN api <> 'syscall' OR file IS NOT NULL THEN 'file'
            WHEN (%s OR %s) AND NOT names_files THEN 'file'
            ELSE 'system' END AS part
        FROM profile JOIN sources USING (run, source_id)
        WHERE api <> 'region' AND NOT nested AND time_ns > 0 GROUP BY ALL),
      timed_ranks AS (
        SELECT id, run, source_id, count(*) OVER (PARTITION BY run, source_id) AS ranks
        FROM processes WHERE rank IS NOT NULL AND run_ns IS NOT NULL),
      shares AS (
        SELECT endpoint, part, time_ns, false AS evened FROM parts
        UNION ALL SELECT id, part, time_ns // ranks, true
        FROM parts JOIN timed_ranks USING (run, source_id) WHERE endpoint IS NULL)
      SELECT id, rank, host, program, run_ns,
        coalesce(sum(time_ns) FILTER (part = 'mpi'), 0)::BIGINT,
        coalesce(sum(time_ns) FILTER (part = 'mpiio'), 0)::BIGINT,
        coalesce(sum(time_ns) FILTER (part = 'file'), 0)::BIGINT,
        coalesce(sum(time_ns) FILTER (part = 'system'), 0)::BIGINT,
        CASE WHEN run_ns IS NOT NULL
          THEN greatest(0, run_ns - coalesce(sum(time_ns), 0))::BIGINT END,
        coalesce(bool_or(evened), false)
      FROM processes LEFT JOIN shares ON id = endpoint
      WHERE run_ns IS NOT NULL OR id IN (SELECT endpoint FROM profile)
      GROUP BY id, rank, host, program, run_ns
      ORDER BY rank, id
      """
          .formatted(Tally.PROCESSES, Direction.READ.sql(), Direction.WRITE.sql());

  /** Recorded ranks in order, then the other processes that made calls. */
  public static List<TimeBreakdown> of(Dataset data) {
    return List.copyOf(data.list(TimeBreakdown.class, BY_ENDPOINT));
  }

  /** Those whose {@code id} meets an SQL condition, in any order. */
  public static List<TimeBreakdown> where(Dataset data, String condition) {
    return data.list(TimeBreakdown.class, "FROM (" + BY_ENDPOINT + ") WHERE " + condition);
  }
}
