package weft.run;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import weft.table.Table;
import weft.units.Human;

/**
 * Derives events from {@code port_readings}. They depend on the readings alone, so the order of
 * imports does not matter: a write derives them again from its earliest reading on, and takes from
 * the time before only each counter's last state.
 */
final class Increases {
  /** Files that were modified within a minute of each other show one moment. */
  private static final String SETUP =
      """
      CREATE MACRO moment_ns() AS 60_000_000_000;
      CREATE MACRO utc_day(ns) AS ns // 86_400_000_000_000;
      CREATE VIEW readings AS SELECT *, hash(node, port, counter) AS key FROM %s;
      SET VARIABLE since = (SELECT min(time_ns) - moment_ns() FROM %s);
      CREATE TABLE sweeps AS SELECT DISTINCT time_ns, series FROM readings WHERE counter IS NULL;
      """;

  /**
   * For each counter, from when its events are derived again, and from when it must be read for
   * that. One that was read at a single moment so far counted from zero, and starts over.
   */
  private static final String REDONE =
      """
      CREATE TABLE redone AS
      WITH touched AS (
        SELECT DISTINCT key FROM readings
        WHERE time_ns >= getvariable('since') AND counter IS NOT NULL),
      past AS (
        SELECT key, min(time_ns) AS first_ns, max(time_ns) AS last_ns,
          max(time_ns) FILTER (NOT stuck) AS exact_ns
        FROM readings WHERE time_ns < getvariable('since') GROUP BY key)
      SELECT key,
        CASE WHEN last_ns - first_ns < moment_ns() THEN first_ns ELSE getvariable('since') END
          AS redo_ns,
        least(redo_ns, coalesce(exact_ns, last_ns)) AS read_ns
      FROM touched LEFT JOIN past USING (key);
      SET VARIABLE redo = (SELECT min(redo_ns) FROM redone);
      SET VARIABLE read = (SELECT min(read_ns) FROM redone);
      CREATE TABLE peers AS
      SELECT hash(node, port) AS socket, greatest(time_ns - moment_ns(), getvariable('redo')) AS at_ns,
        max((time_ns, peer, peer_port)) AS latest
      FROM readings WHERE peer IS NOT NULL GROUP BY ALL;
      """;

  private static final String STALE =
      """
      SELECT file_index, file_row_number FROM %s JOIN redone ON hash(node, port, code) = key
      WHERE time_ns >= getvariable('redo') AND time_ns >= redo_ns
        AND source_id IN (SELECT DISTINCT source_id FROM readings WHERE time_ns >= getvariable('redo'))
      """;

  /**
   * A narrow counter at its maximum is passed over once its wide twin has shown more. A counter was
   * cleared if it fell, or if a snapshot in between, of the same ports, did not list it.
   */
  private static final String DERIVED =
      """
      CREATE TABLE derived AS
      WITH moments AS (
        SELECT key, redo_ns, time_ns, node, port, counter, type, max(value) AS value,
          arg_max(stuck, value) AS stuck, max(node_name) AS node_name, max(series) AS series,
          bool_or(dated_by = 'modified') AS rough, min(source_id) AS source_id
        FROM readings JOIN redone USING (key)
        WHERE time_ns >= getvariable('read') AND time_ns >= read_ns
        GROUP BY ALL),
      usable AS (
        SELECT *, lag(time_ns) OVER (PARTITION BY key ORDER BY time_ns) AS before_ns FROM moments
        QUALIFY NOT stuck OR value >= coalesce(
          last_value(CASE WHEN NOT stuck THEN value END IGNORE NULLS)
            OVER (PARTITION BY key ORDER BY time_ns), 0)),
      steps AS (
        SELECT *, lag(value) OVER w AS before, lag(series) OVER w AS before_series,
          max(time_ns) OVER (PARTITION BY key) - time_ns
            < CASE WHEN rough THEN moment_ns() ELSE 1 END AS lone
        FROM usable WINDOW w AS (PARTITION BY key ORDER BY time_ns)
        QUALIFY value > 0 AND time_ns >= redo_ns),
      counted AS (
        SELECT steps.*, CASE
          WHEN before IS NULL THEN
            CASE WHEN lone OR (steps.series IS NOT NULL
              AND steps.time_ns > (SELECT min(time_ns) FROM sweeps)) THEN value ELSE 0 END
          WHEN value < before OR whole.time_ns >= before_ns + moment_ns() THEN value
          ELSE value - before END AS count
        FROM steps ASOF LEFT JOIN (FROM sweeps WHERE series <> '') whole
          ON before_series = whole.series AND steps.time_ns - moment_ns() >= whole.time_ns)
      SELECT time_ns, node, port, type,
        CASE WHEN type = 'congestion' THEN 'info'
          WHEN stuck OR type IN ('link-down', 'link-error') THEN 'error'
          ELSE 'warning' END AS severity,
        count,
        counter || CASE WHEN stuck THEN ' is stuck at its maximum, '
          WHEN count = value THEN ' rose from zero to ' ELSE ' rose by ' || count || ' to ' END
          || value AS text,
        node_name, latest[2] AS peer, latest[3] AS peer_port, counter AS code, stuck,
        %s AS run, source_id
      FROM counted ASOF LEFT JOIN peers ON hash(node, port) = socket AND time_ns >= at_ns
      WHERE count > 0 OR (stuck AND utc_day(time_ns) IS DISTINCT FROM utc_day(before_ns))
      """;

  /** Counters whose new readings differ, and yet are taken for one moment. */
  private static final String BLURRED =
      """
      SELECT count(*) FROM (
        SELECT 1 FROM %s WHERE dated_by = 'modified' AND counter IS NOT NULL AND NOT stuck
        GROUP BY node, port, counter
        HAVING min(value) < max(value) AND max(time_ns) - min(time_ns) < moment_ns())
      """;

  private Increases() {}

  /** {@code run} is the value of the column of that name. */
  static void update(Draft draft, String run, Consumer<String> warnings) {
    List<Path> fresh = draft.newParts(Table.PORT_READINGS);
    if (fresh.isEmpty()) {
      return;
    }
    String newReadings = TableViews.read(Table.PORT_READINGS, fresh);
    draft.execute(SETUP.formatted(draft.scan(Table.PORT_READINGS), newReadings));
    long blurred = draft.list(Long.class, BLURRED.formatted(newReadings)).get(0);
    if (blurred > 0) {
      warnings.accept(
          "snapshots that were modified within a minute count as one, though they differ in "
              + Human.count(blurred, "counter")
              + "; for the increases, put times in their names, as in errors-20250617_140500.txt");
    }
    draft.execute(REDONE);
    List<Path> events = draft.parts(Table.EVENTS);
    if (!events.isEmpty()) {
      draft.drop(Table.EVENTS, events, STALE.formatted(draft.scan(Table.EVENTS)));
    }
    draft.execute(DERIVED.formatted(DuckDb.literal(run)));
    if (draft.list(Long.class, "SELECT count(*) FROM derived").get(0) > 0) {
      draft.add(Table.EVENTS, "FROM derived ORDER BY time_ns, node, port, code");
    }
  }
}
