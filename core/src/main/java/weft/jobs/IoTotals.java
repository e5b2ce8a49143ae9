package weft.jobs;

import weft.run.Dataset;

/** Works out the table {@code job_io_totals}: a job's key, then the columns of {@link JobIo}. */
final class IoTotals {
  /** Sites add the user or the host to a job's id in Lustre, and PBS adds its server. */
  private static final String KEY =
      """
      CREATE OR REPLACE MACRO job_key(id) AS coalesce(nullif(
        regexp_extract(id, '^(\\d+(?:[_+]\\d+|\\[\\d+\\])?)(?:[.:].*)?$', 1), ''), id)
      """;

  /**
   * A target forgets a job that is idle for 10 minutes, and then counts from zero again. What a
   * target's first dump shows has no interval, and so no rate.
   */
  private static final String INCREASES =
      """
      CREATE OR REPLACE TABLE job_io_increases AS
      WITH dumps AS (
        SELECT *, lag(time_ns) OVER (PARTITION BY target ORDER BY time_ns) AS from_ns
        FROM (SELECT DISTINCT target, time_ns FROM job_io)),
      pairs AS (
        SELECT *, lag(time_ns) OVER series AS seen_ns,
          reads - lag(reads) OVER series AS r, read_bytes - lag(read_bytes) OVER series AS rb,
          writes - lag(writes) OVER series AS w, write_bytes - lag(write_bytes) OVER series AS wb,
          metadata_calls - lag(metadata_calls) OVER series AS m
        FROM job_io
        WINDOW series AS (
          PARTITION BY job, target ORDER BY time_ns, reads + writes + metadata_calls)),
      judged AS (
        SELECT *, coalesce(least(r, rb, w, wb, m) >= 0
          AND (seen_ns >= coalesce(from_ns, seen_ns) OR time_ns - seen_ns < 600e9), false) AS goes_on
        FROM pairs JOIN dumps USING (target, time_ns))
      SELECT job_key(job) AS job, from_ns, time_ns AS to_ns,
        sum(if(goes_on, r, reads)) AS reads, sum(if(goes_on, rb, read_bytes)) AS read_bytes,
        sum(if(goes_on, w, writes)) AS writes, sum(if(goes_on, wb, write_bytes)) AS write_bytes,
        sum(if(goes_on, m, metadata_calls)) AS metadata_calls
      FROM judged GROUP BY ALL
      """;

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
        SELECT job, least(sum(COLUMNS(* EXCLUDE (job, from_ns, to_ns))), 9223372036854775807)::BIGINT
        FROM job_io_increases GROUP BY job)
      SELECT * FROM sums LEFT JOIN bursts USING (job)
      """;

  private IoTotals() {}

  static void create(Dataset data) {
    for (String sql : new String[] {KEY, INCREASES, TOTALS, "DROP TABLE job_io_increases"}) {
      data.query(result -> {}, sql);
    }
  }
}
