package weft.draft;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.jobs.IoIncreases;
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
   * A target counts from zero at the job's start. The steps that hold the moment are taken or, if
   * there is none, each target's nearest.
   */
  private static final String RATES =
      """
      WITH %s,
      spans AS (
        SELECT running.job, target, greatest(from_ns, start_ns) AS from_ns, to_ns,
          %2$s_bytes AS moved, %2$ss AS made
        FROM job_io_increases io JOIN running ON job_key(running.job) = io.job
        WHERE to_ns > start_ns),
      steps AS (SELECT *, greatest(0, from_ns - $1, $1 - to_ns + 1) AS distance FROM spans),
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
    IoIncreases.create(data);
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
