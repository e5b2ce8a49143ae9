package weft.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weft.source.Requeue;
import weft.table.Table;

/**
 * Keeps, of the records that several sources have of one job, the one that is furthest on, with its
 * hosts. An id that comes back for another user, or well after its job ended, is another job.
 */
final class JobRecords {
  /**
   * By the rules of {@link Requeue}. A record of an end alone, as PBS logs for qdel, ends only a
   * job that is queued.
   */
  private static final String SUPERSEDED =
      """
      CREATE OR REPLACE TABLE job_records AS
      WITH records AS (
        SELECT file_index AS part, file_row_number AS place, job, source_id, user_name,
          coalesce(submit_ns, start_ns) AS since_ns, greatest(submit_ns, start_ns) AS attempt_ns,
          greatest(submit_ns, start_ns, end_ns) AS seen_ns,
          coalesce(state NOT IN (%4$s), end_ns IS NOT NULL) AS ended,
          ended AND coalesce(state, '') NOT IN (%5$s) AS for_good,
          start_ns IS NULL AND NOT ended AS queued
        FROM %1$s
        WHERE source_id NOT IN (%3$s)
          AND job IN (SELECT job FROM %2$s)),
      shared AS (SELECT job FROM records GROUP BY job HAVING min(source_id) < max(source_id)),
      steps AS (
        SELECT *, coalesce(since_ns > lag(since_ns) OVER earlier AND (
          user_name <> lag(user_name) OVER earlier OR since_ns - lag(seen_ns) OVER earlier
            > CASE WHEN lag(for_good) OVER earlier THEN %6$s ELSE %7$s END),
          false) AS reused
        FROM records SEMI JOIN shared USING (job)
        WINDOW earlier AS (PARTITION BY job ORDER BY since_ns NULLS FIRST, ended, seen_ns)),
      uses AS (
        SELECT *, sum(reused::INTEGER) OVER (PARTITION BY job ORDER BY since_ns NULLS FIRST) AS use,
          bool_and(queued OR attempt_ns IS NULL) OVER (PARTITION BY job) AS never_ran
        FROM steps)
      SELECT part, place, job, source_id, source_id <> first_value(source_id) OVER (
        PARTITION BY job, use
        ORDER BY coalesce(attempt_ns, CASE WHEN never_ran THEN seen_ns END) DESC NULLS LAST,
          ended DESC, source_id DESC) AS superseded
      FROM uses
      """;

  private static final String THEIR_HOSTS =
      """
      SELECT file_index, file_row_number FROM %s
      SEMI JOIN (SELECT job, source_id FROM job_records GROUP BY ALL HAVING bool_and(superseded))
        USING (job, source_id)
      """;

  private JobRecords() {}

  static void keepLatest(Draft draft) {
    // A source with processes, such as a Darshan log, describes one execution within a job.
    Set<Integer> executions =
        draft.parts(Table.ENDPOINTS).stream().map(PartFiles::sourceOf).collect(Collectors.toSet());
    List<Path> parts = draft.parts(Table.JOBS);
    List<Path> fresh =
        draft.newParts(Table.JOBS).stream()
            .filter(part -> !executions.contains(PartFiles.sourceOf(part)))
            .toList();
    if (fresh.isEmpty() || parts.size() == 1) {
      return;
    }
    keepLatest(
        draft,
        TableViews.read(Table.JOBS, fresh),
        "SELECT unnest(%s::INTEGER[])".formatted(executions));
  }

  /** For an archive, in which a part's name does not tell its sources. */
  static void keepLatestOfMixed(Draft draft) {
    List<Path> fresh = draft.newParts(Table.JOBS);
    if (fresh.isEmpty()) {
      return;
    }
    String executions =
        draft.parts(Table.ENDPOINTS).isEmpty()
            ? "SELECT -1"
            : "SELECT DISTINCT source_id FROM " + draft.scan(Table.ENDPOINTS);
    draft.execute("CREATE TABLE executions AS " + executions);
    keepLatest(
        draft,
        "(FROM %s WHERE source_id >= %s AND source_id NOT IN (FROM executions))"
            .formatted(TableViews.read(Table.JOBS, fresh), draft.firstNewSource()),
        "FROM executions");
  }

  private static void keepLatest(Draft draft, String fresh, String executions) {
    List<Path> parts = draft.parts(Table.JOBS);
    draft.execute(
        SUPERSEDED.formatted(
            draft.scan(Table.JOBS),
            fresh,
            executions,
            literals(Requeue.UNFINISHED),
            literals(Requeue.INTERRUPTED),
            Requeue.AFTER_END_NS,
            Requeue.OTHERWISE_NS));
    draft.drop(Table.JOBS, parts, "SELECT part, place FROM job_records WHERE superseded");
    List<Path> hosts = draft.parts(Table.JOB_NODES);
    if (!hosts.isEmpty()) {
      draft.drop(Table.JOB_NODES, hosts, THEIR_HOSTS.formatted(draft.scan(Table.JOB_NODES)));
    }
  }

  private static String literals(List<String> states) {
    return states.stream().map(DuckDb::literal).collect(Collectors.joining(", "));
  }
}
