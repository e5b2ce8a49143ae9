package weft.jobs;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.JobRow;
import weft.table.Table;

/** Lists the jobs of a data set, with their I/O where it has Lustre's counts. */
public final class Jobs {
  /** Jobs that never started come last. Without accounting, Lustre's ids stand for the jobs. */
  private static final String LIST =
      """
      SELECT coalesce(jobs.job, io.job) AS id, user_name, app, submit_ns, start_ns, end_ns, state,
        nodes, io.* EXCLUDE (job)
      FROM jobs %s JOIN job_io_totals io ON job_key(jobs.job) = io.job
      ORDER BY start_ns NULLS LAST, submit_ns, length(id), id
      """;

  /** A job, and its I/O if Lustre counted any. */
  public record Listed(JobRow job, @Nullable JobIo io) {}

  private record Joined(
      String job,
      @Nullable String userName,
      @Nullable String app,
      @Nullable Long submitNs,
      @Nullable Long startNs,
      @Nullable Long endNs,
      @Nullable String state,
      @Nullable Integer nodes,
      @Nullable Long reads,
      @Nullable Long readBytes,
      @Nullable Long writes,
      @Nullable Long writeBytes,
      @Nullable Long metadataCalls,
      @Nullable Long bursts,
      @Nullable Double peak,
      @Nullable Long burstBytes,
      @Nullable Long burstNs,
      @Nullable Long periodNs) {

    Listed listed() {
      JobRow row = new JobRow(job, userName, app, submitNs, startNs, endNs, state, nodes);
      if (reads == null
          || readBytes == null
          || writes == null
          || writeBytes == null
          || metadataCalls == null) {
        return new Listed(row, null);
      }
      return new Listed(
          row,
          new JobIo(
              reads,
              readBytes,
              writes,
              writeBytes,
              metadataCalls,
              bursts,
              peak,
              burstBytes,
              burstNs,
              periodNs));
    }
  }

  private final Dataset data;
  private final boolean accounted;

  private Jobs(Dataset data) {
    this.data = data;
    accounted = data.count(Table.JOBS) > 0;
  }

  public static Jobs of(Dataset data) {
    IoTotals.create(data);
    return new Jobs(data);
  }

  /** In the order in which they started, holding one at a time. */
  public void forEach(Consumer<Listed> action) {
    String sql = LIST.formatted(accounted ? "LEFT" : "RIGHT");
    data.forEach(Joined.class, row -> action.accept(row.listed()), sql);
  }

  /** How many of Lustre's ids {@link #forEach} leaves out, since the accounting has no such job. */
  public long unaccounted() {
    String sql =
        "SELECT count(*) FROM job_io_totals io ANTI JOIN jobs ON job_key(jobs.job) = io.job";
    return accounted ? data.list(Long.class, sql).get(0) : 0;
  }
}
