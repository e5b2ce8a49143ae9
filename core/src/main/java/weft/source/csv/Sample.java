package weft.source.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import weft.WeftException;
import weft.source.StudyReading;
import weft.source.csv.Sheet.Row;

/** The first data rows of a sheet, from which the kind of each column is judged. */
final class Sample {
  private static final int MAX_CHARS = 1 << 18;

  private final Sheet sheet;
  private final List<Row> rows = new ArrayList<>();
  private Row units = new Row(0, List.of());
  private long chars;

  Sample(Sheet sheet, Predicate<Row> isData) {
    this.sheet = sheet;
    try {
      sheet.read(
          row -> {
            if (isData.test(row)) {
              rows.add(row);
            } else if (rows.isEmpty() && Sheet.isUnits(row)) {
              units = row;
            }
            chars += row.cells().stream().mapToInt(cell -> cell.length() + 1).sum();
            return chars < MAX_CHARS;
          });
    } catch (IOException cutOff) {
      // The pass over the whole file reports it.
      chars = 0;
    }
  }

  /** Whether the file has no more rows than these. */
  boolean isWhole() {
    return chars < MAX_CHARS;
  }

  List<Row> rows() {
    return rows;
  }

  Heading heading(int column) {
    return Heading.of(sheet.header().cell(column), units.cell(column));
  }

  /** The cells that are not empty. */
  List<String> cells(int column) {
    return rows.stream().map(row -> row.cell(column)).filter(cell -> !cell.isEmpty()).toList();
  }

  /** Whether at least half of the cells that are not empty are numbers. */
  boolean isNumeric(int column) {
    List<String> cells = cells(column);
    long numbers = cells.stream().filter(Numbers::looksNumeric).count();
    return numbers > 0 && 2 * numbers >= cells.size();
  }

  /**
   * A column's style, as its own cells show it, or else those of the other columns, or else the
   * separator. A guess gives a warning, and an even chance a failure.
   */
  Numbers numbers(int column, List<Integer> numericColumns, Consumer<String> warnings) {
    List<String> cells = cells(column);
    Optional<Numbers> shown = Numbers.shownBy(cells);
    if (shown.isEmpty()) {
      shown = Numbers.shownBy(numericColumns.stream().flatMap(c -> cells(c).stream()).toList());
    }
    Optional<Row> open =
        rows.stream().filter(row -> Numbers.isAmbiguous(row.cell(column))).findFirst();
    if (shown.isPresent() || open.isEmpty()) {
      return shown.orElse(sheet.separator() == ';' ? Numbers.COMMA : Numbers.POINT);
    }
    String cell = open.get().cell(column);
    boolean comma = cell.contains(",");
    // Decimals are written in every cell; a separator of thousands only in the large ones.
    boolean everywhere =
        cells.stream().filter(Numbers::looksNumeric).allMatch(Numbers::isAmbiguous);
    if (comma ? sheet.separator() == ',' && !everywhere : sheet.separator() != ';') {
      return Numbers.POINT;
    }
    if (comma && everywhere && sheet.separator() == ';') {
      return Numbers.COMMA;
    }
    String place =
        "%s, line %d: %s"
            .formatted(sheet.file().name(), open.get().line(), StudyReading.quote(cell));
    String wayOut = "save numbers without thousands separators, and not with exactly 3 decimals";
    if (!everywhere || (comma && sheet.separator() != ',')) {
      throw new WeftException(place + " may have decimals or thousands; " + wayOut);
    }
    warnings.accept(
        "%s is read as %s; if that is wrong, %s"
            .formatted(place, comma ? cell.replace(",", "") : "having decimals", wayOut));
    return Numbers.POINT;
  }
}
