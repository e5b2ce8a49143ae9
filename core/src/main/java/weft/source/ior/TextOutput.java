package weft.source.ior;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import weft.source.BenchmarkRows;

/**
 * Reads the text and CSV forms. Options come before a test's table, and anything may come between
 * its rows: hints, delays, and whatever else the job prints.
 */
final class TextOutput {
  /** No cell of a table holds any of these. */
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;|\"]+");

  /** Except that a spreadsheet which separates by semicolons writes decimal commas. */
  private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=\\d),(?=\\d)");

  private static final Pattern OPTION = Pattern.compile("([a-zA-Z][a-zA-Z ]{0,30}+)[=:](.*)");
  private static final Pattern TEST_START =
      Pattern.compile("TestID *:.*|Test \\d+ started.*|Summary:|Options:");

  private final BenchmarkRows rows;
  private Options options = new Options();
  private List<String> columns = List.of();
  private int launches;
  private int summaries;

  TextOutput(BenchmarkRows rows) {
    this.rows = rows;
  }

  void read(String text) {
    Iterator<String> lines = text.lines().iterator();
    for (long number = 1; lines.hasNext(); number++) {
      read(lines.next().strip(), number);
    }
    if (summaries < launches) {
      rows.warn("IOR did not finish, or its output is cut off; later results are missing");
    }
  }

  private void read(String line, long number) {
    List<String> cells = cells(line);
    String first = cells.isEmpty() ? "" : cells.get(0);
    Matcher option = OPTION.matcher(line);
    if (cells.contains("access") && cells.contains("bw(mib/s)")) {
      columns = cells;
    } else if (first.equals("operation")) {
      // The summary's own rows for reads and writes follow.
      columns = List.of();
    } else if (line.contains("MPI Coordinated Test")) {
      launches++;
    } else if (line.startsWith("Summary of all tests") || first.equals("finished")) {
      summaries = launches;
    } else if (TEST_START.matcher(line).matches()) {
      options = new Options();
    } else if (option.matches()) {
      options.put(option.group(1), option.group(2));
    } else if (isResult(cells)) {
      addResult(cells, "line " + number);
    }
  }

  /** A row that is damaged is still one, so that it is counted as skipped. */
  private boolean isResult(List<String> cells) {
    int access = columns.indexOf("access");
    if (access < 0 || access >= cells.size()) {
      return false;
    }
    long numbers = cells.stream().filter(NumberUtils::isParsable).count();
    if (Result.ACCESSES.contains(cells.get(access))) {
      return numbers > 0 || cells.size() == 1;
    }
    boolean named = cells.stream().anyMatch(Result.ACCESSES::contains);
    return named
        ? 2 * numbers >= columns.size()
        : numbers >= columns.size() - 1 && cells.size() > numbers;
  }

  private void addResult(List<String> cells, String place) {
    if (cells.size() != columns.size()) {
      rows.skip(place, "it has %s columns, not %s".formatted(cells.size(), columns.size()));
      return;
    }
    Map<String, String> byColumn = new HashMap<>();
    for (int i = 0; i < cells.size(); i++) {
      byColumn.put(columns.get(i), cells.get(i));
    }
    new Result(byColumn, options).write(rows, place);
  }

  private static List<String> cells(String line) {
    boolean commasSeparate = line.indexOf(';') < 0 && line.indexOf('\t') < 0;
    String plain = commasSeparate ? line : DECIMAL_COMMA.matcher(line).replaceAll(".");
    return SEPARATORS
        .splitAsStream(plain.toLowerCase(Locale.ROOT))
        .filter(cell -> !cell.isEmpty())
        .limit(64)
        .toList();
  }
}
