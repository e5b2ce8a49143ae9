package weft.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.run.Dataset;
import weft.units.Dates;

/**
 * A job that ran at the moment, as the accounting has it.
 *
 * @param hosts empty if the accounting gives only their number
 */
record RunningJob(String id, @Nullable String app, int nodes, List<String> hosts) {
  /** A table {@code running}, given the moment as {@code $1}. Of a repeated id, the last start. */
  static final String RUNNING =
      """
      running AS (
        SELECT DISTINCT ON (job) * FROM jobs
        WHERE start_ns <= $1 AND (end_ns > $1 OR end_ns IS NULL) ORDER BY job, start_ns DESC, run)
      """;

  private static final String JOBS =
      "WITH " + RUNNING + "SELECT job, app, greatest(1, nodes) FROM running ORDER BY start_ns, job";
  private static final String HOSTS =
      "WITH "
          + RUNNING
          + "SELECT DISTINCT job, host FROM job_nodes JOIN running USING (run, source_id, job)";
  private static final String NEAREST =
      """
      SELECT start_ns, end_ns FROM jobs WHERE start_ns < coalesce(end_ns, 9223372036854775807)
      ORDER BY CASE WHEN start_ns > $1 THEN start_ns - $1 ELSE $1 - end_ns END, start_ns LIMIT 1
      """;

  private record Listed(String id, @Nullable String app, int nodes) {}

  private record Host(String job, String name) {}

  private record Span(long startNs, @Nullable Long endNs) {}

  /**
   * In the order of their starts.
   *
   * @throws WeftException if there is none
   */
  static List<RunningJob> at(Dataset data, long timeNs) {
    Map<String, List<String>> hosts = new HashMap<>();
    data.forEach(
        Host.class,
        host -> hosts.computeIfAbsent(host.job, job -> new ArrayList<>()).add(host.name),
        HOSTS,
        timeNs);
    List<RunningJob> jobs =
        data.list(Listed.class, JOBS, timeNs).stream()
            .map(j -> new RunningJob(j.id, j.app, j.nodes, hosts.getOrDefault(j.id, List.of())))
            .toList();
    if (jobs.isEmpty()) {
      throw noJob(data, timeNs);
    }
    return jobs;
  }

  private static WeftException noJob(Dataset data, long timeNs) {
    List<Span> nearest = data.list(Span.class, NEAREST, timeNs);
    if (nearest.isEmpty()) {
      return new WeftException(
          "the input holds no job that ran; add accounting, such as the output of sacct -P");
    }
    Span span = nearest.get(0);
    return new WeftException(
        "no job ran at %s; the nearest ran from %s%s, so change --at or --timezone"
            .formatted(
                Dates.iso(timeNs),
                Dates.iso(span.startNs),
                span.endNs == null ? " on" : " until " + Dates.iso(span.endNs)));
  }
}
