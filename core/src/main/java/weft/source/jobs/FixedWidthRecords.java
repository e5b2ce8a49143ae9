package weft.source.jobs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import weft.source.RowReading;
import weft.source.csv.NamedColumns;
import weft.source.csv.Sheet.Row;

/**
 * One pass over the table that sacct prints by default. It pads cells by bytes, and ends one that
 * it cuts short with a plus sign.
 *
 * @param starts of the columns, in bytes
 */
record FixedWidthRecords(
    List<Integer> starts, NamedColumns<JobColumn> columns, RowReading reading) {

  void read(Lines lines, Predicate<String> isNoData, Predicate<Row> visitor) throws IOException {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (line.isBlank() || isNoData.test(line) || line.startsWith("#")) {
        continue;
      }
      Row row = new Row(lines.number(), cells(line.getBytes(StandardCharsets.UTF_8)));
      String id = columns.text(row, JobColumn.ID);
      if (id == null || !JobIds.ANY.matcher(id).matches()) {
        reading.skip(row.line(), "it does not line up with the header; give sacct -P");
      } else if (id.endsWith("+") && !id.contains(".")) {
        reading.skip(row.line(), "sacct cut the id '" + id + "' short; give it -P");
      } else if (!visitor.test(row)) {
        return;
      }
    }
  }

  /** None, unless a blank stands before each column. */
  private List<String> cells(byte[] line) {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < starts.size() && starts.get(column) < line.length; column++) {
      int from = starts.get(column);
      int to =
          column + 1 < starts.size() ? Math.min(starts.get(column + 1), line.length) : line.length;
      if (from > 0 && line[from - 1] != ' ') {
        return List.of();
      }
      cells.add(new String(line, from, to - from, StandardCharsets.UTF_8).strip());
    }
    return cells;
  }
}
