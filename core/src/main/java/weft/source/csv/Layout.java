package weft.source.csv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.source.StudyReading;

/** Decides which columns of a sheet are parameters, values and parts of the call path. */
final class Layout {
  private static final String MARK = "write param:NAME, metric:NAME or ignore:NAME in the header";

  private final Sheet sheet;
  private final Sample sample;
  private final List<Column> columns;

  Layout(Sheet sheet, Sample sample) {
    this.sheet = sheet;
    this.sample = sample;
    this.columns =
        IntStream.range(0, sheet.header().cells().size())
            .mapToObj(index -> Column.of(sample, index))
            .toList();
  }

  /** Why the table should not be taken for measurements unless the user says so. */
  Optional<String> doubt() {
    if (columns.stream().anyMatch(Column::marked)) {
      return Optional.empty();
    }
    // With numbers, "user" is CPU time.
    Optional<Column> foreign =
        columns.stream()
            .filter(c -> c.is(Role.FOREIGN) || (c.heading().key().equals("user") && !c.numeric()))
            .findFirst();
    if (foreign.isPresent()) {
      return Optional.of("it has a column " + StudyReading.quote(foreign.get().name()));
    }
    Set<Role> telling = Set.of(Role.PARAMETER, Role.METRIC, Role.VALUE);
    return amounts().stream().anyMatch(column -> telling.contains(column.role()))
        ? Optional.empty()
        : Optional.of("no column has a name such as p, nodes, time or value");
  }

  Optional<Column> first(Role role) {
    return columns.stream().filter(column -> column.is(role)).findFirst();
  }

  /** The columns that are parameters or hold values. */
  List<Column> amounts() {
    Set<Role> others = Set.of(Role.IGNORED, Role.CALLPATH, Role.METRIC_NAME, Role.UNIT);
    return columns.stream()
        .filter(column -> column.numeric() || column.is(Role.VALUE))
        .filter(column -> !others.contains(column.role()))
        .toList();
  }

  /** Fails if there is no parameter or no value, or if a column could be either. */
  List<Column> parameters() {
    List<Column> amounts = amounts();
    boolean named = amounts.stream().anyMatch(column -> column.is(Role.PARAMETER));
    List<Column> parameters = new ArrayList<>();
    for (Column column : amounts) {
      boolean first = !named && column.equals(amounts.get(0));
      boolean parameter =
          switch (column.role()) {
            case PARAMETER -> true;
            case METRIC, VALUE -> false;
            default -> first || isParameter(column, amounts, parameters);
          };
      if (parameter) {
        parameters.add(column);
      }
    }
    if (parameters.isEmpty() || parameters.size() == amounts.size()) {
      throw failure(
          "no column of numbers is a %s; %s"
              .formatted(parameters.isEmpty() ? "parameter" : "metric", MARK));
    }
    return parameters;
  }

  /** For a column whose name does not tell. Parameters come first, and metrics after them. */
  private boolean isParameter(Column column, List<Column> amounts, List<Column> earlier) {
    int at = amounts.indexOf(column);
    List<Column> known =
        amounts.stream().filter(c -> c.is(Role.PARAMETER) || earlier.contains(c)).toList();
    if (first(Role.VALUE).isPresent()) {
      return true;
    }
    if (column.is(Role.AMOUNT) && isCrossed(column, known)) {
      return true;
    }
    boolean bytes = column.is(Role.AMOUNT) && !column.heading().key().equals("size");
    if (bytes || at > earlier.size() || at == amounts.size() - 1) {
      return false;
    }
    if (known.size() > earlier.size()
        || column.is(Role.AMOUNT)
        || isCrossed(column, known)
        || Set.copyOf(sample.cells(column.index())).size() == 1) {
      return true;
    }
    if (sample.cells(column.index()).stream().allMatch(Layout::isWhole)) {
      throw failure(
          "%s could be a parameter or a metric; name it param:%s, metric:%2$s or ignore:%2$s"
              .formatted(StudyReading.quote(column.name()), column.name()));
    }
    return false;
  }

  private static boolean isWhole(String cell) {
    return Numbers.POINT.parse(cell) % 1 == 0 || Numbers.COMMA.parse(cell) % 1 == 0;
  }

  /**
   * Whether the column was varied on purpose: it changes while the known parameters stay the same,
   * and most of its rows have a value that recurs at other values of those.
   */
  private boolean isCrossed(Column column, List<Column> parameters) {
    Map<String, Set<List<String>>> pointsByValue = new HashMap<>();
    for (Sheet.Row row : sample.rows()) {
      pointsByValue
          .computeIfAbsent(row.cell(column.index()), value -> new HashSet<>())
          .add(parameters.stream().map(parameter -> row.cell(parameter.index())).toList());
    }
    long pairs = pointsByValue.values().stream().mapToInt(Set::size).sum();
    long points = pointsByValue.values().stream().flatMap(Set::stream).distinct().count();
    long recurring = pointsByValue.values().stream().mapToInt(Set::size).filter(n -> n > 1).sum();
    return pairs > points && 2 * recurring > pairs;
  }

  /** The call path's column, and columns of text that sort the rows into groups. */
  List<Column> labels() {
    return columns.stream()
        .filter(c -> c.is(Role.CALLPATH) || (!c.numeric() && isLabel(c)))
        .toList();
  }

  private boolean isLabel(Column column) {
    List<String> cells = sample.cells(column.index());
    long groups = cells.stream().distinct().count();
    return !Set.of(Role.IGNORED, Role.METRIC_NAME, Role.UNIT, Role.VALUE).contains(column.role())
        && 2 * cells.size() > sample.rows().size()
        && 2 * groups <= cells.size()
        && (groups > 1 || !sample.isWhole());
  }

  /** The columns of text that have no part in the measurements, though their names promise one. */
  List<Column> unreadable() {
    List<Column> labels = labels();
    return columns.stream()
        .filter(c -> c.is(Role.PARAMETER) || c.is(Role.METRIC))
        .filter(c -> !c.numeric() && !labels.contains(c) && !sample.cells(c.index()).isEmpty())
        .toList();
  }

  WeftException failure(String cause) {
    return new WeftException(
        "%s, line %d: %s".formatted(sheet.file().name(), sheet.header().line(), cause));
  }
}
