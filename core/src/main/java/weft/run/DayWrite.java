package weft.run;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import weft.WeftException;
import weft.table.Column;
import weft.table.Id;
import weft.table.Table;

/**
 * Adds rows to one day of one table of an archive. Rows that repeat each other have one time, so
 * days can be written apart, on any machine, and as often as it takes: no file is changed.
 *
 * @param stored the day's parts so far
 * @param derived whether the rows follow from others, and so cannot be copies
 */
public record DayWrite(
    Table table,
    Day day,
    List<String> stored,
    List<Input> inputs,
    int firstNewSource,
    boolean derived)
    implements Serializable {
  private static final String ROWS =
      """
      SELECT %s FROM (%s) JOIN (VALUES %s) ids(file_number, source_id, final_id, %s)
        USING (file_number, source_id)
      ORDER BY final_id, place
      """;

  private static final String OF_FILE =
      "SELECT *, %s AS file_number, file_row_number AS place FROM %s WHERE day = %s";

  /**
   * A piece, the id that its source has in the archive, and what is added to the ids in its rows.
   */
  public record Input(DaySort.Piece piece, int source, int endpointShift, int communicatorShift)
      implements Serializable {}

  /** All parts of the day after the write. */
  public record Written(Table table, Day day, List<String> parts) implements Serializable {}

  public long rows() {
    return inputs.stream().mapToLong(input -> input.piece.rows()).sum();
  }

  /** Does writes of one commit, in one database. New parts are put below {@code folder}. */
  public static List<Written> into(Path folder, List<DayWrite> days) {
    try (Draft draft = new Draft(folder, days.get(0).firstNewSource, Map.of())) {
      List<Written> written = new ArrayList<>();
      for (DayWrite day : days) {
        written.add(day.into(draft));
      }
      return written;
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
  }

  private Written into(Draft draft) throws IOException {
    draft.startOver(Map.of(table, stored.stream().map(Path::of).toList()));
    draft.add(table, day, query());
    if (!derived && (stored.size() + inputs.size() > 1 || SharedRows.dropsRepeats(table))) {
      SharedRows.dropWithin(draft, table, day);
    }
    Compaction.apply(draft);
    // Only the machine that wrote a file can have it put on a shared disk.
    for (Path part : draft.newParts(table)) {
      RunFolder.sync(part);
    }
    return new Written(table, day, draft.parts(table).stream().map(Path::toString).toList());
  }

  private String query() {
    Map<String, Integer> files = new LinkedHashMap<>();
    StringJoiner ids = new StringJoiner(", ");
    for (Input input : inputs) {
      files.putIfAbsent(input.piece.file(), files.size());
      ids.add(
          "(%s, %s, %s, %s, %s)"
              .formatted(
                  files.get(input.piece.file()),
                  input.piece.source(),
                  input.source,
                  input.endpointShift,
                  input.communicatorShift));
    }
    StringJoiner select = new StringJoiner(", ");
    for (Column column : table.columns()) {
      String name = '"' + column.name() + '"';
      Id.Space space = column.idSpace();
      select.add(space == null ? name : name + " + " + shift(space) + " AS " + name);
    }
    return ROWS.formatted(
        select.add("run").add("final_id AS source_id"),
        files.entrySet().stream()
            .map(f -> OF_FILE.formatted(f.getValue(), DaySort.scan(f.getKey()), day.number()))
            .collect(Collectors.joining(" UNION ALL ")),
        ids,
        shift(Id.Space.ENDPOINT) + ", " + shift(Id.Space.COMMUNICATOR));
  }

  private static String shift(Id.Space space) {
    return space + "_shift";
  }
}
