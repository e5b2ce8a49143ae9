package weft.jobs;

import weft.run.Dataset;

/** Works out the table {@code job_io_totals}: a job's key, then the columns of {@link JobIo}. */
final class IoTotals {
  /** Rates are whole millionths of a byte a second, so that rises and falls cancel exactly. */
  private static final String TOTALS =
      """
      CREATE OR REPLACE TABLE job_io_totals AS
      WITH spans AS (
        SELECT *, (read_bytes + write_bytes) * 1000000000000000 // (to_ns - from_ns) AS rate
        FROM job_io_increases WHERE from_ns IS NOT NULL),
      changes AS (
        SELECT job, at_ns, sum(change) AS change FROM (
          SELECT job, from_ns AS at_ns, rate AS change FROM spans
          UNION ALL SELECT job, to_ns, -rate FROM spans)
        GROUP BY ALL),
      steps AS (
        SELECT job, at_ns, lead(at_ns) OVER times - at_ns AS length_ns,
          (sum(change) OVER times)::DOUBLE / 1e6 AS rate
        FROM changes WINDOW times AS (PARTITION BY job ORDER BY at_ns)),
      levels AS (
        SELECT *, rate > 0 AND 10 * rate >= max(rate) OVER (PARTITION BY job) AS high FROM steps),
      edges AS (
        SELECT *, high AND NOT lag(high, 1, false) OVER (PARTITION BY job ORDER BY at_ns) AS opens
        FROM levels),
      bursts AS (
        SELECT job, count(*) FILTER (opens) AS bursts, max(rate) AS peak,
          (sum(rate * length_ns / 1e9) FILTER (high) / nullif(bursts, 0))::BIGINT AS burst_bytes,
          (sum(length_ns) FILTER (high) // nullif(bursts, 0))::BIGINT AS burst_ns,
          (max(at_ns) FILTER (opens) - min(at_ns) FILTER (opens)) // nullif(bursts - 1, 0)
            AS period_ns
        FROM edges GROUP BY job),
      sums AS (
        SELECT job, least(sum(COLUMNS(* EXCLUDE (job, target, from_ns, to_ns))),
          9223372036854775807)::BIGINT
        FROM job_io_increases GROUP BY job)
      SELECT * FROM sums LEFT JOIN bursts USING (job)
      """;

  private IoTotals() {}

  static void create(Dataset data) {
    IoIncreases.create(data);
    data.query(none -> {}, TOTALS);
    data.query(none -> {}, "DROP TABLE job_io_increases");
  }
}
