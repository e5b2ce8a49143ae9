package weft.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.table.Table;

/**
 * Keeps one copy of the rows that overlapping, growing or rotated files share. Only new rows are
 * dropped, and only the stretch of time in which files overlap is read.
 *
 * @param identity the columns that, with the time, make two rows the same
 * @param repeats whether a row that one source has several times happened as often
 */
record SharedRows(Table table, String identity, boolean repeats) {
  private static final List<SharedRows> ALL =
      List.of(
          // A reader may learn names and peers from other lines of its file, and so the GUID of a
          // node that the text gives by its LID.
          new SharedRows(
              Table.EVENTS,
              "if(contains(text, 'from LID:'), NULL, node), port, type, count, text, code",
              true),
          new SharedRows(
              Table.PORT_READINGS, "node, port, counter, value, peer, peer_port, series", true),
          new SharedRows(
              Table.JOB_IO,
              "job, target, reads, read_bytes, writes, write_bytes, metadata_calls",
              false));

  /** So many are compared at once, which fits the database's memory. */
  private static final long SLICE_ROWS = 1_000_000;

  /** For each part, the time that it shares with parts of another origin. Footers suffice. */
  private static final String OVERLAPS =
      """
      WITH spans AS (
        SELECT part, %s[part + 1] AS origin, min(a) AS a, max(b) AS b FROM (
          SELECT list_position(%s, parse_filename(file_name)) - 1 AS part,
            stats_min_value::BIGINT AS a, stats_max_value::BIGINT AS b
          FROM parquet_metadata(%s) WHERE path_in_schema = 'time_ns')
        GROUP BY part)
      SELECT x.part, min(greatest(x.a, y.a)), max(least(x.b, y.b))
      FROM spans x JOIN spans y ON x.a <= y.b AND y.a <= x.b
      WHERE x.origin <> y.origin OR (%s AND x.origin >= 0)
      GROUP BY x.part ORDER BY x.part
      """;

  /**
   * The nth copy of a row is kept by the first origin that has n. All that is stored is one origin,
   * and comes first. Most copies are plain pairs, which need no sorting.
   */
  private static final String COPIES =
      """
      INSERT INTO copies
      WITH seen AS MATERIALIZED (
        SELECT file_index AS part, file_row_number AS place, time_ns, hash(%s) AS line,
          CASE WHEN source_id < %s THEN -1 ELSE source_id END AS origin
        FROM %s WHERE time_ns BETWEEN %s AND %s),
      shared AS MATERIALIZED (
        SELECT time_ns, line, min(origin) < max(origin) AS mixed, mixed AND count(*) = 2 AS pair,
          arg_max(part, origin) AS part, arg_max(place, origin) AS place
        FROM seen GROUP BY time_ns, line HAVING mixed OR (%6$s AND count(*) > 1)),
      numbered AS (
        SELECT *, row_number() OVER (PARTITION BY time_ns, line, origin ORDER BY part, place) AS nth
        FROM seen SEMI JOIN (FROM shared WHERE NOT pair) USING (time_ns, line))
      SELECT part, place FROM shared WHERE pair
      UNION ALL
      SELECT part, place FROM numbered
      QUALIFY origin > min(origin) OVER (PARTITION BY time_ns, line, nth)
        OR (%6$s AND nth > 1 AND origin >= 0)
      """;

  private record Overlap(int part, long startNs, long endNs) {}

  static void dropFrom(Draft draft) {
    ALL.forEach(rows -> rows.drop(draft));
  }

  /** For one day of an archive, whose new part holds several sources. */
  static void dropWithin(Draft draft, Table table, Day day) {
    for (SharedRows rows : ALL) {
      if (rows.table == table && day.isDated()) {
        rows.drop(draft, draft.parts(table), day.firstNs(), day.lastNs());
      }
    }
  }

  /** Whether a source can bring rows that it must lose, though the table has no others. */
  static boolean dropsRepeats(Table table) {
    return ALL.stream().anyMatch(rows -> rows.table == table && !rows.repeats);
  }

  private void drop(Draft draft) {
    List<Overlap> overlaps = overlaps(draft);
    if (overlaps.isEmpty()) {
      return;
    }
    List<Path> all = draft.parts(table);
    List<Path> parts = overlaps.stream().map(overlap -> all.get(overlap.part)).toList();
    long from = overlaps.stream().mapToLong(Overlap::startNs).min().orElseThrow();
    long to = overlaps.stream().mapToLong(Overlap::endNs).max().orElseThrow();
    drop(draft, parts, from, to);
  }

  private void drop(Draft draft, List<Path> parts, long from, long to) {
    String scan = TableViews.read(table, parts);
    draft.execute("CREATE OR REPLACE TABLE copies (part INTEGER, place BIGINT)");
    for (long end : sliceEnds(draft, scan, from, to)) {
      draft.execute(COPIES.formatted(identity, draft.firstNewSource(), scan, from, end, !repeats));
      from = end + 1;
    }
    draft.dropListed(table, parts, "copies");
  }

  private List<Overlap> overlaps(Draft draft) {
    List<Path> parts = draft.parts(table);
    List<Integer> origins =
        parts.stream().map(part -> draft.isNew(part) ? PartFiles.sourceOf(part) : -1).toList();
    if (draft.newParts(table).isEmpty() || (repeats && origins.stream().distinct().count() == 1)) {
      return List.of();
    }
    List<String> names =
        parts.stream().map(part -> DuckDb.literal(String.valueOf(part.getFileName()))).toList();
    return draft.list(
        Overlap.class, OVERLAPS.formatted(origins, names, DuckDb.fileList(parts), !repeats));
  }

  private static List<Long> sliceEnds(Draft draft, String scan, long from, long to) {
    String rows = "FROM %s WHERE time_ns BETWEEN %s AND %s".formatted(scan, from, to);
    int slices = (int) (draft.list(Long.class, "SELECT count(*) " + rows).get(0) / SLICE_ROWS) + 1;
    List<Long> ends = new ArrayList<>();
    if (slices > 1) {
      String shares =
          IntStream.range(1, slices)
              .mapToObj(slice -> String.format(Locale.ROOT, "%.6f", (double) slice / slices))
              .collect(Collectors.joining(", "));
      // A sample of one row in a thousand places the cuts well enough.
      String cuts =
          "SELECT unnest(quantile_disc(time_ns, [%s])) %s AND file_row_number %% 1000 = 0"
              .formatted(shares, rows);
      ends.addAll(draft.list(Long.class, "SELECT DISTINCT * FROM (" + cuts + ") ORDER BY 1"));
    }
    ends.removeIf(end -> end == to);
    ends.add(to);
    return ends;
  }
}
