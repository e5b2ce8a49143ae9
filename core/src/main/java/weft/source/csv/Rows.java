package weft.source.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import weft.source.csv.Sheet.Row;

/** The rows below a table's header, which can be read any number of times. */
public interface Rows {
  /** Gives them to {@code visitor}, until it returns false. */
  void read(Predicate<Row> visitor) throws IOException;

  /** At most so many of the rows that are no comments; of a damaged file, what can be read. */
  default List<Row> first(int count) {
    List<Row> rows = new ArrayList<>();
    try {
      read(row -> Sheet.isComment(row) || (rows.add(row) && rows.size() < count));
    } catch (IOException cutOff) {
      return rows;
    }
    return rows;
  }
}
