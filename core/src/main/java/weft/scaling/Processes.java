package weft.scaling;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/**
 * The processes of one source that a study counts: its ranks, or all of them if it has no ranks.
 *
 * @param ranks launches that follow each other in one source share their ranks
 * @param count the ranks, or else the processes
 * @param absent ranks below the highest that have no row
 * @param unfinished crashed, killed or still running
 * @param unfinalized left without MPI_Finalize, as a rank does that gives up with exit(1)
 * @param wallNs the longest run time of a rank
 * @param straced how many of {@code count} have system calls
 * @param namesFiles whether any call says which file it was on
 */
record Processes(
    String run,
    int source,
    int ranks,
    int count,
    int hosts,
    int absent,
    int unfinished,
    int untimed,
    int unfinalized,
    @Nullable Long wallNs,
    int straced,
    boolean namesFiles) {
  static final String COUNTED =
      """
      counted AS (
        SELECT * FROM endpoints
        QUALIFY rank IS NOT NULL OR count(rank) OVER (PARTITION BY run, source_id) = 0)
      """;

  private static final String BY_SOURCE =
      """
      WITH %s,
      spans AS (
        SELECT *, max(end_ns) OVER each_rank - min(start_ns) OVER each_rank AS wall_ns
        FROM counted WINDOW each_rank AS (PARTITION BY run, source_id, rank)),
      seen AS (
        SELECT endpoint, bool_or(api = 'syscall') AS straced, count(file) > 0 AS names_files,
          bool_or(name IN ('MPI_Init', 'MPI_Init_thread'))
            AND NOT bool_or(name = 'MPI_Finalize') AS unfinalized
        FROM profile GROUP BY endpoint)
      SELECT run, source_id, count(DISTINCT rank),
        count(DISTINCT coalesce(rank, id)),
        count(DISTINCT host),
        coalesce(max(rank) + 1, 0) - count(DISTINCT rank),
        count(*) FILTER (NOT finished),
        count(*) FILTER (start_ns IS NULL),
        count(*) FILTER (unfinalized),
        max(wall_ns),
        count(DISTINCT coalesce(rank, id)) FILTER (straced),
        count(*) FILTER (names_files) > 0
      FROM spans LEFT JOIN seen ON id = endpoint GROUP BY run, source_id
      """
          .formatted(COUNTED);

  static Map<SourceKey, Processes> bySource(Dataset data) {
    Map<SourceKey, Processes> all = new HashMap<>();
    data.forEach(
        Processes.class, each -> all.put(new SourceKey(each.run, each.source), each), BY_SOURCE);
    return all;
  }
}
