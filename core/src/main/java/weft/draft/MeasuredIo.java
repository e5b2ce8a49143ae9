package weft.draft;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.run.Dataset;
import weft.scenario.Pattern;

/**
 * A job's mean rate in one direction, over all targets, between two readings of its statistics.
 *
 * @param pattern write or read
 */
record MeasuredIo(
    Pattern pattern, double bytesPerSecond, double requestsPerSecond, long fromNs, long toNs) {
  /**
   * A target counts from zero at the job's start, and again whenever it has forgotten the job. The
   * steps that hold the moment are taken or, if there is none, each target's nearest.
   */
  private static final String RATES =
      """
      WITH %s,
      readings AS (
        SELECT DISTINCT ON (job, target, time_ns) job, target, time_ns, start_ns,
          %2$ss AS requests, %2$s_bytes AS bytes
        FROM job_io JOIN running USING (job)
        WHERE time_ns > start_ns ORDER BY job, target, time_ns, bytes DESC),
      steps AS (
        SELECT job, target, lag(time_ns, 1, start_ns) OVER w AS from_ns, time_ns AS to_ns,
          bytes < lag(bytes, 1, 0) OVER w AS forgot,
          if(forgot, bytes, bytes - lag(bytes, 1, 0) OVER w) AS moved,
          if(forgot, requests, requests - lag(requests, 1, 0) OVER w) AS made,
          greatest(0, from_ns - $1, $1 - to_ns + 1) AS distance
        FROM readings WINDOW w AS (PARTITION BY job, target ORDER BY time_ns)),
      nearest AS (
        SELECT * FROM (SELECT DISTINCT ON (job, target) * FROM steps ORDER BY job, target, distance)
        QUALIFY distance = 0 OR min(distance) OVER (PARTITION BY job) > 0)
      SELECT job, sum(moved::DOUBLE * 1e9 / (to_ns - from_ns)),
        sum(made::DOUBLE * 1e9 / (to_ns - from_ns)), min(from_ns), max(to_ns)
      FROM nearest GROUP BY job
      """;

  private record Row(String job, double bytes, double requests, long fromNs, long toNs) {}

  /** By the id of each job that ran at the moment and has statistics. */
  static Map<String, List<MeasuredIo>> at(Dataset data, long timeNs) {
    return List.of(Pattern.WRITE, Pattern.READ).stream()
        .flatMap(
            pattern ->
                data
                    .list(Row.class, RATES.formatted(RunningJob.RUNNING, pattern.label()), timeNs)
                    .stream()
                    .map(
                        r ->
                            Map.entry(
                                r.job,
                                new MeasuredIo(pattern, r.bytes, r.requests, r.fromNs, r.toNs))))
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }
}
