package weft.jobs;

import weft.run.Dataset;

/**
 * Turns Lustre's counts into the table {@code job_io_increases}: {@code job, target, from_ns,
 * to_ns}, and by how much each count of {@code job_io} rose between those two dumps. Its {@code
 * job} is what the macro {@code job_key} makes of an id, in Lustre or in the accounting.
 */
public final class IoIncreases {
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
      SELECT job_key(job) AS job, target, from_ns, time_ns AS to_ns,
        sum(if(goes_on, r, reads)) AS reads, sum(if(goes_on, rb, read_bytes)) AS read_bytes,
        sum(if(goes_on, w, writes)) AS writes, sum(if(goes_on, wb, write_bytes)) AS write_bytes,
        sum(if(goes_on, m, metadata_calls)) AS metadata_calls
      FROM judged GROUP BY ALL
      """;

  private IoIncreases() {}

  public static void create(Dataset data) {
    data.query(none -> {}, KEY);
    data.query(none -> {}, INCREASES);
  }
}
