package weft.tally;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/** A job as one source describes it, with the ranks that the source has of it. */
public record JobSummary(
    String run,
    int source,
    String job,
    @Nullable String user,
    @Nullable String command,
    @Nullable Long startNs,
    @Nullable Long endNs,
    long ranks) {

  private static final String JOBS =
      """
      SELECT run, source_id, job, user_name, app, start_ns, end_ns, coalesce(ranks, 0)
      FROM jobs LEFT JOIN (
        SELECT run, source_id, job, count(rank) AS ranks FROM endpoints GROUP BY ALL)
        USING (run, source_id, job)
      ORDER BY run, source_id, job
      """;

  public static List<JobSummary> of(Dataset data) {
    return List.copyOf(data.list(JobSummary.class, JOBS));
  }
}
