package weft.run;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.table.Column;
import weft.table.Table;

/**
 * Sorts the parts of many sources into one file for each table, by day, so that a {@link DayWrite}
 * reads little more than its own rows. A file for each day would be too many for a shared disk.
 */
public final class DaySort {
  /** A row belongs to the day of the first of these that it has. */
  private static final List<String> TIMES =
      List.of("time_ns", "start_ns", "send_ns", "recv_ns", "submit_ns", "end_ns");

  private static final String SORT =
      """
      COPY (
        SELECT * EXCLUDE (part, place, own_day, owners_day), coalesce(own_day, owners_day, %s) AS day
        FROM (SELECT *, file_index AS part, file_row_number AS place, %s AS own_day FROM %s) %s
        ORDER BY day, part, place)
      TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE 32768)
      """;

  private static final String OWNERS =
      "LEFT JOIN (SELECT %1$s, min(%2$s) AS owners_day FROM %3$s GROUP BY ALL) USING (%1$s)";

  /** The rows that one source has for one day of a table, in a sorted file. */
  public record Piece(Table table, Day day, String file, int source, long rows)
      implements Serializable {}

  private record Count(int day, int source, long rows) {}

  private DaySort() {}

  public static List<Piece> into(Path folder, Map<Table, List<Path>> parts) {
    List<Piece> pieces = new ArrayList<>();
    try (Draft draft = new Draft(folder, 0, parts)) {
      for (Table table : parts.keySet()) {
        Path file = folder.resolve(table.label() + ".parquet");
        String name = file.toString();
        draft.execute(
            SORT.formatted(
                Day.NONE.number(),
                dayOf(table),
                draft.scan(table),
                owners(table, draft),
                DuckDb.literal(name)));
        String counts =
            "SELECT day, source_id, count(*) FROM %s GROUP BY ALL ORDER BY ALL"
                .formatted(scan(name));
        for (Count count : draft.list(Count.class, counts)) {
          pieces.add(new Piece(table, new Day(count.day), name, count.source, count.rows));
        }
      }
    }
    return pieces;
  }

  static String scan(String file) {
    return "read_parquet(%s, hive_partitioning = false)"
        .formatted(DuckDb.fileLiteral(Path.of(file)));
  }

  /** A job's hosts lie with the job, and other rows with no time with their source's processes. */
  private static String owners(Table table, Draft draft) {
    Table owner = table == Table.JOB_NODES ? Table.JOBS : Table.ENDPOINTS;
    return draft.parts(owner).isEmpty()
        ? ", (SELECT NULL::INTEGER AS owners_day)"
        : OWNERS.formatted(
            owner == Table.JOBS ? "source_id, job" : "source_id", dayOf(owner), draft.scan(owner));
  }

  private static String dayOf(Table table) {
    List<String> names = table.columns().stream().map(Column::name).toList();
    return Day.sql(
        Stream.concat(TIMES.stream().filter(names::contains), Stream.of("NULL::BIGINT"))
            .collect(Collectors.joining(", ", "coalesce(", ")")));
  }
}
