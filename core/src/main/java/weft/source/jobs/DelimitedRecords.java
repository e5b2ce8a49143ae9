package weft.source.jobs;

import static weft.source.StudyReading.quote;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.source.RowReading;
import weft.source.csv.Sheet.Row;
import weft.source.jobs.Delimited.Cells;

/**
 * One pass over {@code sacct -P}. A record is a line that opens like one, and the lines up to the
 * next such line if it needs them: a name or a submit line may hold line ends.
 */
final class DelimitedRecords {
  private static final int MAX_TAIL_CHARS = 1 << 20;
  private static final int FEWEST_TELLING_COLUMNS = 4;

  private final Delimited layout;
  private final int idColumn;
  private final RowReading reading;
  private final Predicate<Row> visitor;
  private final StringBuilder tail = new StringBuilder();
  private final List<Long> tailLines = new ArrayList<>();
  private String head = "";
  private String[] headPieces = {};
  private long headLine;
  private int pieces;
  private boolean wanted = true;

  DelimitedRecords(Delimited layout, RowReading reading, Predicate<Row> visitor) {
    this.layout = layout;
    this.idColumn = layout.idColumn();
    this.reading = reading;
    this.visitor = visitor;
  }

  void read(Lines lines, Predicate<String> isNoData) throws IOException {
    try {
      for (String line = lines.next(); line != null && wanted; line = lines.next()) {
        if (!line.isBlank() && !isNoData.test(line)) {
          add(line, lines.number());
        }
      }
    } finally {
      finishRecord();
    }
  }

  private void add(String line, long number) {
    String[] own = layout.pieces(line);
    if (own.length == 1 && line.startsWith("#")) {
      return;
    }
    boolean completes = pieces < layout.columns() && pieces + own.length - 1 == layout.columns();
    if (head.isEmpty() || tail.length() > MAX_TAIL_CHARS || (!completes && opens(own))) {
      finishRecord();
      head = line;
      headPieces = own;
      headLine = number;
      pieces = own.length;
    } else {
      tail.append('\n').append(line);
      tailLines.add(number);
      pieces += own.length - 1;
    }
  }

  private boolean opens(String[] own) {
    boolean whole = pieces >= layout.columns();
    if (whole && own.length == layout.columns() && own.length >= FEWEST_TELLING_COLUMNS) {
      return true;
    }
    if (own.length > Math.max(1, idColumn) && isId(own[idColumn])) {
      return true;
    }
    Cells cells = layout.align(own);
    return cells != null && cells.misfits() == 0;
  }

  private void finishRecord() {
    if (head.isEmpty() || !wanted) {
      return;
    }
    List<String> cells =
        tail.isEmpty() && headPieces.length == layout.columns()
            ? Arrays.asList(headPieces)
            : cells();
    if (cells == null) {
      reading.skip(
          headLine, "%s does not fill the %d columns".formatted(quote(head), layout.columns()));
    } else if (!isId(cells.get(idColumn))) {
      reading.skip(headLine, quote(cells.get(idColumn)) + " is no job id");
    } else {
      cells.replaceAll(DelimitedRecords::bare);
      wanted = visitor.test(new Row(headLine, cells));
    }
    head = "";
    tail.setLength(0);
    tailLines.clear();
  }

  private @Nullable List<String> cells() {
    Cells alone = layout.align(headPieces);
    Cells joined = tail.isEmpty() ? null : layout.align(layout.pieces(head + tail));
    if (joined != null && (alone == null || joined.misfits() < alone.misfits())) {
      return joined.cells();
    }
    for (long line : tailLines) {
      if (alone == null || joined == null || !layout.last().isText()) {
        reading.skip(line, "it is no record of a job");
      } else if (layout.last() == CellKind.NAME) {
        reading.note("took %s for the rest of a job's name", line, "it is no record of a job");
      }
    }
    Cells taken = alone != null && joined != null && layout.last().isText() ? joined : alone;
    return taken == null ? null : taken.cells();
  }

  private static boolean isId(String piece) {
    return JobIds.ANY.matcher(bare(piece)).matches();
  }

  /** Without the blanks and quotes that a spreadsheet may have put around it. */
  private static String bare(String piece) {
    String cell = piece.strip();
    return cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"")
        ? cell.substring(1, cell.length() - 1)
        : cell;
  }
}
