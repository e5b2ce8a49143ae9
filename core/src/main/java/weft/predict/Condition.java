package weft.predict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.run.Expressions;
import weft.run.Expressions.Column;
import weft.source.StudyReading;
import weft.source.csv.Cells;
import weft.source.csv.Grid;

/**
 * A yes or no for each row of a table: a column, or an SQL condition.
 *
 * @param option by which the user gave it
 */
record Condition(String option, String text) {
  private static final Pattern WORD =
      Pattern.compile("'[^']*+'|\"((?:[^\"]++|\"\")++)\"|([\\p{L}_][\\p{L}\\p{N}_]*+)");
  private static final Pattern YES = Pattern.compile("t(rue)?|y(es)?|1([.,]0*)?");
  private static final Pattern NO = Pattern.compile("f(alse)?|no?|-?0([.,]0*)?");
  private static final Pattern NO_SUCH_COLUMN =
      Pattern.compile("Referenced column \"?(.*?)\"? (?:was )?not found");

  enum Truth {
    YES,
    NO,
    UNKNOWN
  }

  /** All that could name a column. */
  Set<String> names() {
    Set<String> names = words();
    names.add(text);
    return names;
  }

  /** The columns that it reads. */
  List<Cells> columns(Grid grid) {
    return grid.find(text)
        .map(List::of)
        .orElseGet(() -> words().stream().flatMap(word -> grid.find(word).stream()).toList());
  }

  /** For each of the rows. Aggregates and windows see these rows alone. */
  List<Truth> of(TableFile table, int[] rows) {
    Optional<Cells> column = table.grid().find(text);
    List<String> values =
        column
            .map(cells -> Arrays.stream(rows).mapToObj(r -> cells.isBlank(r) ? "" : cells.text(r)))
            .map(stream -> stream.toList())
            .orElseGet(() -> evaluate(table, rows));
    List<Truth> truths = new ArrayList<>(rows.length);
    for (String value : values) {
      String word = value.toLowerCase(Locale.ROOT);
      if (word.isEmpty()) {
        truths.add(Truth.UNKNOWN);
      } else if (YES.matcher(word).matches()) {
        truths.add(Truth.YES);
      } else if (NO.matcher(word).matches()) {
        truths.add(Truth.NO);
      } else {
        boolean numeric = column.map(cells -> cells.kind() == Cells.Kind.NUMBERS).orElse(true);
        throw new WeftException(
            "%s: %s %s is %s, not yes or no, true or false, 1 or 0; give a condition such as \"%3$s %s\""
                .formatted(
                    table.grid().place(rows[truths.size()]),
                    option,
                    text,
                    StudyReading.quote(value),
                    numeric ? ">= 1.2" : "= " + StudyReading.quote(value)));
      }
    }
    return truths;
  }

  /** SQL does not tell letter cases apart. */
  private Set<String> words() {
    Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    WORD.matcher(text)
        .results()
        .filter(word -> word.group().charAt(0) != '\'')
        .forEach(
            w -> words.add(w.group(1) == null ? w.group(2) : w.group(1).replace("\"\"", "\"")));
    return words;
  }

  private List<String> evaluate(TableFile table, int[] rows) {
    List<Column> columns = new ArrayList<>();
    for (String word : words()) {
      table.grid().find(word).ifPresent(cells -> columns.add(column(word, cells, table)));
    }
    try {
      return Expressions.evaluate(text, columns, rows, "work out " + option + " " + text);
    } catch (WeftException e) {
      throw explained(e, table.grid());
    }
  }

  private WeftException explained(WeftException failure, Grid grid) {
    String message = String.valueOf(failure.getMessage());
    String quoting = "text goes in 'single quotes', and unusual column names in \"double quotes\"";
    return NO_SUCH_COLUMN
        .matcher(message)
        .results()
        .findFirst()
        .map(
            column ->
                new WeftException(
                    "%s has no column '%s' (for %s); its columns are %s; %s"
                        .formatted(
                            grid.name(), column.group(1), option, grid.columnNames(), quoting),
                    failure))
        .orElse(
            message.contains("Parser Error")
                ? new WeftException(message + "; give one condition, in which " + quoting, failure)
                : failure);
  }

  private static Column column(String name, Cells cells, TableFile table) {
    return switch (cells.kind()) {
      case NUMBERS -> {
        double[] numbers = table.grid().numbers(cells);
        yield new Column(
            name, Expressions.Type.DOUBLE, r -> Double.isNaN(numbers[r]) ? null : numbers[r]);
      }
      case DATES -> {
        long[] times = table.grid().times(cells, table.dates());
        yield new Column(
            name, Expressions.Type.TIMESTAMP, r -> times[r] == Grid.NO_TIME ? null : times[r]);
      }
      case TEXT ->
          new Column(
              name, Expressions.Type.VARCHAR, r -> cells.text(r).isEmpty() ? null : cells.text(r));
    };
  }
}
