package weft.scaling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/**
 * The totals of one call in one source: over all ranks, and of the rank that has most.
 *
 * @param api {@link #ALL_IO} for the outermost file I/O calls together
 * @param summed some of the calls are known only as a sum over ranks
 */
record CallTotals(
    String run,
    int source,
    String api,
    String name,
    boolean summed,
    @Nullable Double timeNs,
    @Nullable Double maxTimeNs,
    double hits,
    double maxHits,
    @Nullable Double bytes,
    @Nullable Double maxBytes) {
  static final String ALL_IO = "";

  // The same system calls serve the kernel's own files, and sockets and pipes, which have no file.
  // Only in a trace that names no file at all must they pass for storage.
  private static final String BY_SOURCE =
      """
      WITH %s,
      naming AS (SELECT DISTINCT run, source_id, true AS names FROM profile WHERE file IS NOT NULL),
      chosen AS (
        SELECT profile.*, coalesce(rank, endpoint) AS process,
          NOT nested AND (api IN ('mpiio', 'posix', 'stdio')
            OR api = 'syscall' AND regexp_full_match(name, $2)
              AND coalesce(NOT regexp_matches(file, '^/(dev|proc|sys)/'), names IS NULL)) AS is_io
        FROM profile LEFT JOIN naming USING (run, source_id) LEFT JOIN counted ON id = endpoint
        WHERE (endpoint IS NULL OR id IS NOT NULL) AND ($1 = '' OR regexp_matches(file, $1))),
      by_process AS (
        SELECT run, source_id, api, name, process,
          sum(time_ns::DOUBLE) AS time_ns, sum(calls) AS calls, sum(bytes) AS bytes,
          sum(time_ns::DOUBLE) FILTER (is_io) AS io_ns
        FROM chosen GROUP BY ALL),
      with_io AS (
        SELECT * EXCLUDE (io_ns) FROM by_process
        UNION ALL
        SELECT run, source_id, '', '', process, sum(io_ns), 0, NULL
        FROM by_process WHERE io_ns IS NOT NULL GROUP BY ALL)
      SELECT run, source_id, api, name, bool_or(process IS NULL),
        sum(time_ns), max(time_ns), sum(calls)::DOUBLE, max(calls)::DOUBLE,
        sum(bytes)::DOUBLE, max(bytes)::DOUBLE
      FROM with_io GROUP BY ALL ORDER BY api, name
      """
          .formatted(Processes.COUNTED);

  /** Of the calls on {@code files}, or of all calls if there are none. */
  static Map<SourceKey, List<CallTotals>> bySource(Dataset data, List<String> files) {
    Map<SourceKey, List<CallTotals>> all = new HashMap<>();
    data.forEach(
        CallTotals.class,
        each ->
            all.computeIfAbsent(new SourceKey(each.run, each.source), key -> new ArrayList<>())
                .add(each),
        BY_SOURCE,
        files.isEmpty() ? "" : Globs.regex(files, "/"),
        IoCalls.FILE_CALLS);
    return all;
  }
}
