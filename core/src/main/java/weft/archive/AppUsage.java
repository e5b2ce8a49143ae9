package weft.archive;

import java.util.function.Consumer;
import weft.jobs.IoIncreases;
import weft.run.Dataset;
import weft.run.Day;
import weft.table.AppUsageRow;
import weft.table.Direction;

/** Sums jobs, traffic and I/O by application and day. Needs {@link Summary}'s {@code accounts}. */
final class AppUsage {
  /**
   * A source with processes goes by the application of its job in the accounting, so that all
   * figures of a job stand in one row, and else by the name of its program.
   */
  private static final String EXECUTIONS =
      """
      CREATE TABLE executions AS
      WITH processes AS (
        SELECT source_id, min(start_ns) AS start_ns, min(job) AS job,
          first(program ORDER BY rank NULLS LAST, id) FILTER (program IS NOT NULL) AS program
        FROM endpoints GROUP BY source_id),
      own AS (
        SELECT source_id, p.start_ns, job_key(coalesce(j.job, p.job)) AS job,
          nullif(parse_filename(coalesce(split_part(j.app, ' ', 1), program)), '') AS program
        FROM processes p
        LEFT JOIN (SELECT source_id, min(job) AS job, min(app) AS app FROM jobs GROUP BY ALL) j
          USING (source_id))
      SELECT own.source_id, %s AS day, source_id IN (SELECT source_id FROM flows) AS captured,
        coalesce(CASE WHEN own.start_ns <= coalesce(s.end_ns, own.start_ns) THEN s.app END, program)
          AS app
      FROM own ASOF LEFT JOIN started s ON own.job = s.job AND own.start_ns >= s.start_ns
      """
          .formatted(Day.sql("own.start_ns"));

  /** A host's clock may be a minute behind the batch system's. */
  private static final String STARTED =
      """
      CREATE TABLE started AS
      SELECT job_key(job) AS job, app, start_ns - 60_000_000_000 AS start_ns, end_ns FROM accounts
      WHERE start_ns IS NOT NULL
      """;

  /** A collective counts once for each peer, as in {@code weft matrix}. */
  private static final String FANNED_OUT =
      """
      CREATE VIEW fanned_out AS
      WITH sizes AS (SELECT id, side, count(*) AS size FROM communicators GROUP BY ALL)
      SELECT c.source_id, count * peers AS count, bytes::HUGEINT * peers AS bytes FROM (
        SELECT c.*, CASE pattern
          WHEN 'to-root' THEN (m.side IS NOT NULL OR root IS DISTINCT FROM m.position)::INTEGER
          WHEN 'to-higher' THEN size - 1 - m.position
          ELSE size - (m.side IS NULL)::INTEGER END AS peers
        FROM collectives c JOIN communicators m ON m.id = c.comm AND m.endpoint = c.endpoint
        JOIN sizes s ON s.id = m.id AND s.side IS NOT DISTINCT FROM 1 - m.side) c
      """;

  private static final String USAGE =
      """
      WITH of_sources AS (
        SELECT source_id, sum(count) AS messages, sum(bytes) AS message_bytes
        FROM (SELECT source_id, count, bytes FROM messages UNION ALL FROM fanned_out) GROUP BY ALL
        UNION ALL BY NAME
        SELECT source_id, sum(wire_bytes) AS wire_bytes FROM flows GROUP BY ALL
        UNION ALL BY NAME
        SELECT source_id, coalesce(sum(bytes) FILTER (%1$s), 0) AS read_bytes,
          coalesce(sum(bytes) FILTER (%2$s), 0) AS write_bytes,
          sum(time_ns) FILTER (time_ns >= 0) AS io_ns
        FROM profile WHERE file IS NOT NULL AND NOT nested GROUP BY ALL),
      figures AS (
        SELECT app, %3$s AS day, 1 AS jobs, nodes * ((end_ns - start_ns) / 1e9) AS node_seconds
        FROM accounts WHERE start_ns IS NOT NULL
        UNION ALL BY NAME SELECT app, day, 1 AS executions FROM executions WHERE NOT captured
        UNION ALL BY NAME FROM of_sources LEFT JOIN executions USING (source_id)
        UNION ALL BY NAME
        SELECT app, %4$s AS day, read_bytes AS lustre_read, write_bytes AS lustre_write
        FROM job_io_increases io ASOF LEFT JOIN started s ON io.job = s.job AND to_ns >= start_ns)
      SELECT app, day::BIGINT * %5$s AS day_ns, total(jobs), sum(node_seconds), total(executions),
        total(messages), total(message_bytes), total(wire_bytes), total(read_bytes),
        total(write_bytes), total(io_ns), total(lustre_read), total(lustre_write)
      FROM figures GROUP BY app, day ORDER BY day, app
      """
          .formatted(
              Direction.READ.sql(),
              Direction.WRITE.sql(),
              Day.sql("start_ns"),
              Day.sql("to_ns"),
              Day.NS);

  private AppUsage() {}

  static void forEach(Dataset data, Consumer<AppUsageRow> action) {
    IoIncreases.create(data);
    for (String statement : new String[] {STARTED, EXECUTIONS, FANNED_OUT}) {
      data.query(none -> {}, statement);
    }
    data.forEach(AppUsageRow.class, action, USAGE);
  }
}
