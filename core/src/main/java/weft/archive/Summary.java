package weft.archive;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import weft.WeftException;
import weft.run.ArchiveManifest;
import weft.run.Dataset;
import weft.run.Day;
import weft.run.RunWriter;
import weft.table.EventRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.RouteRow;
import weft.table.RowSink;

/** Rolls an archive up into a run that one machine can report on and learn from. */
public final class Summary {
  private static final String FORMAT = "summary";
  private static final String NOTE =
      RowSink.NOTE
          + "this is a summary, with congestion by the minute and other events by the day; for"
          + " episodes, gaps, precedence and flapping, give 'weft events' the archive";

  private static final String SETUP =
      """
      CREATE MACRO total(x) AS CASE WHEN count(x) > 0 THEN least(sum(x), 9223372036854775807)::BIGINT END;
      CREATE TABLE accounts AS
      SELECT *, dense_rank() OVER (PARTITION BY job ORDER BY source_id)::INTEGER AS use FROM jobs
      WHERE source_id NOT IN (SELECT DISTINCT source_id FROM endpoints)
      """;

  /** Events are summed for so many days at once, which bounds memory. */
  private static final int DAYS_AT_ONCE = 16;

  private static final String STRETCHES =
      "SELECT min(time_ns), max(time_ns) FROM events GROUP BY %s // %s ORDER BY 1"
          .formatted(Day.sql("time_ns"), DAYS_AT_ONCE);

  /**
   * Which jobs met congestion depends on the minute. A sum has the time of its last event, so that
   * a predictor never learns of an event before it happened.
   */
  private static final String EVENTS =
      """
      SELECT max(time_ns) AS last_ns, node, port, type,
        arg_max(severity, list_position(['info', 'warning', 'error'], severity)), total(count),
        arg_max(text, (time_ns, text)) || if(count(*) = 1, '', ' (the last of ' || count(*) || ')'),
        node_name, peer, peer_port,
        CASE WHEN count(code) = count(*) AND min(code) = max(code) THEN min(code) END, bool_or(stuck)
      FROM events WHERE time_ns BETWEEN ? AND ?
      GROUP BY node, port, type, node_name, peer, peer_port, %s,
        CASE WHEN type IN ('congestion', 'throttle') THEN time_ns // 60_000_000_000 END
      ORDER BY last_ns, node, port, type
      """
          .formatted(Day.sql("time_ns"));

  private static final String HOSTS =
      "FROM job_nodes SEMI JOIN (FROM accounts WHERE use = ?) USING (job, source_id)";

  /** The fabric that commands route on. */
  private static final String FULLEST =
      """
      SELECT source_id FROM nodes GROUP BY ALL
      ORDER BY count(guid) DESC, count(*) DESC, source_id LIMIT 1
      """;

  private record Stretch(long firstNs, long lastNs) {}

  private final Dataset data;
  private final RunWriter run;

  private Summary(Dataset data, RunWriter run) {
    this.data = data;
    this.run = run;
  }

  /** {@code warnings} gets the archive's before any work, which it stops by failing. */
  public static void write(Path archive, Path run, boolean force, Consumer<List<String>> warnings) {
    if (!ArchiveManifest.isIn(archive)) {
      throw new WeftException(archive + " is not an archive; 'weft archive import' makes one");
    }
    try (Dataset data = Dataset.open(archive);
        RunWriter writer =
            RunWriter.create(run, List.of(), Map.of("archive", archive.toString()), force)) {
      warnings.accept(data.warnings());
      data.warnings().forEach(writer::warn);
      new Summary(data, writer).addSources();
      writer.commit();
    }
  }

  private void addSources() {
    data.query(none -> {}, SETUP);
    add("events", this::addEvents);
    add("applications", sink -> AppUsage.forEach(data, sink::add));
    // Jobs with one id are told apart by their sources.
    for (int use : data.list(Integer.class, "SELECT DISTINCT use FROM accounts ORDER BY use")) {
      add(
          "jobs",
          sink -> {
            data.forEach(
                JobRow.class, sink::add, "FROM accounts WHERE use = ? ORDER BY start_ns", use);
            data.forEach(JobNodeRow.class, sink::add, HOSTS, use);
          });
    }
    List<Integer> fullest = data.list(Integer.class, FULLEST);
    for (int id : data.list(Integer.class, "SELECT DISTINCT source_id FROM nodes ORDER BY 1")) {
      add(
          "fabric",
          sink -> {
            data.forEach(NodeRow.class, sink::add, "FROM nodes WHERE source_id = ?", id);
            data.forEach(LinkRow.class, sink::add, "FROM links WHERE source_id = ?", id);
            if (fullest.contains(id)) {
              data.forEach(RouteRow.class, sink::add, "FROM routes WHERE source_id = ?", id);
            }
          });
    }
  }

  private void addEvents(RowSink sink) {
    for (Stretch stretch : data.list(Stretch.class, STRETCHES)) {
      sink.warn(NOTE);
      data.forEach(EventRow.class, sink::add, EVENTS, stretch.firstNs, stretch.lastNs);
    }
  }

  private void add(String what, Consumer<RowSink> rows) {
    run.addSource(FORMAT, List.of(what), "", rows);
  }
}
