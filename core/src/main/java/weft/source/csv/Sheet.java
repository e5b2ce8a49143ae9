package weft.source.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import weft.source.InputFile;

/**
 * A table in a text file, as a spreadsheet or a script saves it: any usual separator, perhaps a
 * title above the header, and empty rows. It knows nothing of what the columns mean.
 *
 * @param separator a blank stands for any run of blanks
 */
public record Sheet(InputFile file, char separator, Row header) implements Rows {
  private static final String SEPARATORS = "\t;,| ";
  private static final int SEARCHED_CHARS = 1 << 15;
  private static final int SEARCHED_ROWS = 150;
  private static final int MAX_TITLE_ROWS = 60;
  // More of them mark a binary file.
  private static final int MAX_STRAY_NULS = 2;
  // A unit in brackets stays with its name.
  private static final Pattern BLANKS = Pattern.compile("(?<!\\s)\\s++(?![(\\[])");

  /** A row that is not empty, with stripped cells. Empty cells at its end are left out. */
  public record Row(long line, List<String> cells) {
    public String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    public long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  private record Candidate(Sheet sheet, long score) {}

  /**
   * Finds the separator and the header: a row of names, below which most rows are data.
   *
   * @param isData whether a row looks like data of the caller's kind
   */
  public static Optional<Sheet> find(InputFile file, Predicate<Row> isData) {
    if (StringUtils.countMatches(file.headText(), '\0') > MAX_STRAY_NULS) {
      return Optional.empty();
    }
    String start = file.startText(SEARCHED_CHARS);
    return SEPARATORS
        .chars()
        .filter(separator -> start.indexOf(separator) >= 0)
        .mapToObj(separator -> (char) separator)
        .flatMap(separator -> candidates(file, separator, sample(start, separator), isData))
        .max(Comparator.comparingLong(Candidate::score))
        .map(Candidate::sheet);
  }

  /**
   * Finds the separator, which is no blank, and the header, for a caller that knows it by its
   * names. There need be no rows below it.
   */
  public static Optional<Sheet> withHeader(InputFile file, Predicate<Row> isHeader) {
    if (StringUtils.countMatches(file.headText(), '\0') > MAX_STRAY_NULS) {
      return Optional.empty();
    }
    String start = file.headText();
    return SEPARATORS
        .chars()
        .filter(separator -> separator != ' ' && start.indexOf(separator) >= 0)
        .mapToObj(separator -> (char) separator)
        .flatMap(
            separator ->
                sample(start, separator).stream()
                    .limit(MAX_TITLE_ROWS)
                    .filter(row -> isHeader(row) && isHeader.test(row))
                    .limit(1)
                    .map(row -> new Sheet(file, separator, row)))
        .min(Comparator.comparingLong(sheet -> sheet.header.line));
  }

  private static Stream<Candidate> candidates(
      InputFile file, char separator, List<Row> rows, Predicate<Row> isData) {
    List<Candidate> found = new ArrayList<>();
    IdentityHashMap<Row, Boolean> judged = new IdentityHashMap<>();
    Predicate<Row> data = row -> judged.computeIfAbsent(row, isData::test);
    for (int at = 0; at < Math.min(rows.size() - 1, MAX_TITLE_ROWS); at++) {
      Row header = rows.get(at);
      List<Row> below = rows.subList(at + 1, rows.size());
      if (isHeader(header) && startsWithData(below, data)) {
        long all = below.stream().filter(data).count();
        long aligned =
            below.stream().filter(data).filter(r -> r.cells.size() <= header.cells.size()).count();
        // Prose is full of blanks, so those count only if the columns line up.
        long fitting = separator == ' ' ? aligned : all;
        if (2 * fitting >= below.stream().filter(row -> !isComment(row)).count()) {
          found.add(new Candidate(new Sheet(file, separator, header), fitting + aligned));
        }
      }
    }
    return found.stream();
  }

  private static boolean isHeader(Row row) {
    return row.filled() > 1 && row.cells.stream().noneMatch(Numbers::looksNumeric);
  }

  /** One row of units, or a faulty one, may come between the header and the data. */
  private static boolean startsWithData(List<Row> rows, Predicate<Row> isData) {
    Row first = rows.get(0);
    return isData.test(first)
        || (rows.size() > 1 && isData.test(rows.get(1)) && (!isHeader(first) || isUnits(first)));
  }

  static boolean isUnits(Row row) {
    return row.cells.stream().allMatch(cell -> cell.isEmpty() || Heading.isUnit(cell));
  }

  public static boolean isComment(Row row) {
    return row.cell(0).startsWith("#");
  }

  private static List<Row> sample(String start, char separator) {
    List<Row> rows = new ArrayList<>();
    try {
      read(new StringReader(start), separator, row -> rows.add(row) && rows.size() < SEARCHED_ROWS);
    } catch (IOException malformed) {
      return rows;
    }
    return rows;
  }

  @Override
  public void read(Predicate<Row> visitor) throws IOException {
    read(file.openText(), separator, row -> row.line <= header.line || visitor.test(row));
  }

  private static void read(Reader in, char separator, Predicate<Row> visitor) throws IOException {
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder()
            .fieldSeparator(separator == ' ' ? '\0' : separator)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .trimWhitespacesAroundQuotes(true)
            .ofCsvRecord(in)) {
      for (CsvRecord record : csv) {
        Row row = row(record, separator);
        if (!row.cells.isEmpty() && !visitor.test(row)) {
          return;
        }
      }
    } catch (CsvParseException e) {
      throw new IOException("a quote is not closed, or a row is too long", e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** A header may be commented out for gnuplot, and its mark is then no column. */
  private static String withTightComment(String line) {
    return line.startsWith("#") ? "#" + line.substring(1).strip() : line;
  }

  private static Row row(CsvRecord record, char separator) {
    List<String> cells =
        new ArrayList<>(
            separator == ' '
                ? List.of(BLANKS.split(withTightComment(record.getField(0).strip())))
                : record.getFields());
    cells.replaceAll(cell -> StringUtils.strip(cell.strip(), " \u00a0"));
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return new Row(record.getStartingLineNumber(), cells);
  }
}
