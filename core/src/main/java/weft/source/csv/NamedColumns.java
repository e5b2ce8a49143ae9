package weft.source.csv;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;
import weft.source.csv.Sheet.Row;
import weft.units.Dates;

/** Where a table has the columns that a reader knows, in whatever order and spelling. */
public final class NamedColumns<C extends Enum<C> & NamedColumns.Named> {
  private static final int SURVEYED_ROWS = 1000;
  private static final Pattern NOT_IN_KEY = Pattern.compile("[(\\[].*|(?i:utc)$|[^\\p{L}\\p{N}]");
  private static final Pattern IN_UTC = Pattern.compile("(?i).*utc\\W*");
  private static final Set<String> NOTHING =
      Set.of("-", "na", "n/a", "#n/a", "nan", "nat", "null", "(null)", "none", "unknown", "\\n");
  private static final int LONGEST_NOTHING = 7;
  private static final Pattern ESCAPED_FORMULA = Pattern.compile("'[-=+@]");

  /** A column that a reader knows. */
  public interface Named {
    /** The {@link NamedColumns#key}s of its headings, the best first. */
    List<String> headings();
  }

  private final List<String> header;
  private final Map<C, Integer> positions;

  public NamedColumns(Class<C> type, List<String> header) {
    this.header = header;
    List<String> keys = header.stream().map(NamedColumns::key).toList();
    positions = new EnumMap<>(type);
    for (C column : type.getEnumConstants()) {
      column.headings().stream()
          .map(keys::indexOf)
          .filter(at -> at >= 0)
          .findFirst()
          .ifPresent(at -> positions.put(column, at));
    }
  }

  /** {@code Start time (UTC)} and {@code start_time} are both {@code starttime}. */
  public static String key(String heading) {
    return NOT_IN_KEY.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
  }

  public boolean has(C column) {
    return positions.containsKey(column);
  }

  /** What a bare number in the column counts: 60 for {@code Elapsed (min)}, and 1 with no unit. */
  public double secondsPerUnit(C column) {
    Integer at = positions.get(column);
    double seconds = at == null ? 1 : Numbers.seconds(Heading.of(header.get(at), "").unit());
    return Double.isNaN(seconds) ? 1 : seconds;
  }

  /** Whether every column with a heading is a known one. */
  public boolean knowsAll() {
    return IntStream.range(0, header.size())
        .allMatch(at -> header.get(at).isEmpty() || positions.containsValue(at));
  }

  /** Whether the row repeats the header, as it does where files were joined. */
  public boolean isHeader(Row row) {
    return row.cells().equals(header);
  }

  /** Null if it is empty. The apostrophe that keeps a spreadsheet from running it is dropped. */
  public @Nullable String text(Row row, C column) {
    Integer at = positions.get(column);
    String cell = at == null ? "" : row.cell(at);
    if (cell.startsWith("'") && ESCAPED_FORMULA.matcher(cell).lookingAt()) {
      return cell.substring(1);
    }
    return cell.isEmpty() ? null : cell;
  }

  /** As {@link #text}, but null also for words such as {@code N/A} and {@code Unknown}. */
  public @Nullable String value(Row row, C column) {
    String text = text(row, column);
    return text == null || isNothing(text) ? null : text;
  }

  public static boolean isNothing(String cell) {
    return cell.length() <= LONGEST_NOTHING && NOTHING.contains(cell.toLowerCase(Locale.ROOT));
  }

  /**
   * A whole number that is not negative, such as {@code 1,024} or {@code 8.0}.
   *
   * @return -1 for any other cell
   */
  public static long count(String cell) {
    if (cell.length() < 19 && StringUtils.isNumeric(cell)) {
      return Long.parseLong(cell);
    }
    if (cell.isEmpty() || Character.isLetter(cell.charAt(cell.length() - 1))) {
      return -1;
    }
    // Of 1.024 and 1,024, only the reading with thousands is whole.
    double point = Numbers.POINT.parse(cell);
    double number = point == Math.rint(point) ? point : Numbers.COMMA.parse(cell);
    return number >= 0 && number == Math.rint(number) && number < 0x1p63 ? (long) number : -1;
  }

  /** A number with either decimal mark. NaN for any other cell, and for one such as 1,500. */
  public static double amount(String cell) {
    if (cell.isEmpty() || !Character.isDigit(cell.charAt(cell.length() - 1))) {
      return Double.NaN;
    }
    double point = Numbers.POINT.parse(cell);
    if (Double.isNaN(point)) {
      return Numbers.COMMA.parse(cell);
    }
    return cell.contains(",") && Numbers.isAmbiguous(cell) ? Double.NaN : point;
  }

  /** Reads as far as it takes to settle how the dates in these columns are written. */
  public Dates dates(
      InputFile file, Rows rows, List<C> columns, Dates given, Consumer<String> warnings) {
    boolean utc =
        positions.entrySet().stream()
            .filter(found -> columns.contains(found.getKey()))
            .allMatch(found -> IN_UTC.matcher(header.get(found.getValue())).matches());
    Dates.Survey survey = (utc ? given.inUtc() : given).survey();
    try {
      rows.read(
          row -> {
            for (C column : columns) {
              String cell = value(row, column);
              if (cell != null) {
                survey.add(cell);
              }
            }
            return row.line() < SURVEYED_ROWS || survey.isOpen();
          });
    } catch (IOException cutOff) {
      // The pass that reads the rows reports it.
      return survey.settled();
    }
    if (survey.countsDays()) {
      warnings.accept(
          file.name()
              + ": its times are read as a spreadsheet's days since 1900; if they are seconds,"
              + " save them as dates");
    }
    return survey.settled();
  }
}
