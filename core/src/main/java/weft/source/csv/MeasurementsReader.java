package weft.source.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import weft.source.StudyPoint;
import weft.source.StudyReading;
import weft.source.StudySink;
import weft.source.csv.Sheet.Row;

/** Turns the rows of a sheet into measurements. */
final class MeasurementsReader {
  private static final Set<String> PLAIN_UNITS =
      Set.of("", "b", "byte", "bytes", "count", "#", "-");

  private final Sheet sheet;
  private final StudyReading reading;
  private final List<Column> parameters;
  private final List<String> names;
  private final List<Column> values;
  private final List<Column> labels;
  private final Optional<Column> metricColumn;
  private final Optional<Column> unitColumn;
  private final Map<Integer, Numbers> numbers = new HashMap<>();
  private final Map<String, Double> secondsByUnit = new HashMap<>();
  private long line;
  private long otherHeaderLine;

  MeasurementsReader(Sheet sheet, StudySink sink) {
    Sample sample = new Sample(sheet, MeasurementsReader::isData);
    Layout layout = new Layout(sheet, sample);
    this.sheet = sheet;
    reading = new StudyReading(sheet.file(), sink);
    List<Column> amounts = layout.amounts();
    parameters = layout.parameters();
    names = names(parameters, layout);
    values =
        amounts.stream()
            .filter(column -> !parameters.contains(column))
            .map(Column::inSeconds)
            .toList();
    labels = layout.labels();
    metricColumn = layout.first(Role.METRIC_NAME);
    unitColumn = layout.first(Role.UNIT);
    List<Integer> indexes = amounts.stream().map(Column::index).toList();
    indexes.forEach(index -> numbers.put(index, sample.numbers(index, indexes, sink::warn)));
    for (Column column : layout.unreadable()) {
      sink.warn(
          "%s: skipped the column %s, whose cells are not numbers"
              .formatted(sheet.file().name(), StudyReading.quote(column.name())));
    }
  }

  /** A measurement has a parameter and a value. */
  static boolean isData(Row row) {
    return !Sheet.isComment(row)
        && row.cells().stream().filter(Numbers::looksNumeric).limit(2).count() == 2;
  }

  /** As spelt, except that a lone P is the p of runs, so that the two can be modelled together. */
  private static List<String> names(List<Column> parameters, Layout layout) {
    List<String> given = parameters.stream().map(Column::name).toList();
    if (Set.copyOf(given).size() < given.size()) {
      throw layout.failure("two parameters have the same name; rename one");
    }
    return given.contains("p")
        ? given
        : given.stream().map(name -> name.equals("P") ? "p" : name).toList();
  }

  void read() {
    try {
      sheet.read(this::read);
    } catch (IOException e) {
      reading.breakOff(line + 1, e);
    }
    reading.finish("each row needs a number for every parameter, and a value");
  }

  private boolean read(Row row) {
    line = row.line();
    if (Sheet.isComment(row) || Sheet.isUnits(row) || row.cells().equals(sheet.header().cells())) {
      return true;
    }
    List<Double> point = new ArrayList<>();
    for (Column parameter : parameters) {
      point.add(number(row, parameter));
      if (!Double.isFinite(point.get(point.size() - 1))) {
        otherHeaderLine = otherHeaderLine == 0 && isOtherHeader(row) ? line : otherHeaderLine;
        skip(row, parameter);
        return true;
      }
    }
    if (otherHeaderLine > 0) {
      reading.breakOff(otherHeaderLine, "another table starts; give each its own file");
      return false;
    }
    if (row.cells().size() > sheet.header().cells().size()) {
      reading.skip(line, "it has more cells than the header (a number with a comma needs quotes)");
    } else {
      add(row, new StudyPoint(names, point));
    }
    return true;
  }

  private static boolean isOtherHeader(Row row) {
    return row.filled() > 1
        && row.cells().stream().noneMatch(Numbers::looksNumeric)
        && row.cells().stream().anyMatch(cell -> Role.of(Heading.of(cell, "")) == Role.PARAMETER);
  }

  private void add(Row row, StudyPoint point) {
    String callpath =
        labels.stream()
            .map(label -> row.cell(label.index()))
            .filter(cell -> !cell.isEmpty())
            .collect(Collectors.joining("->"));
    for (Column column : values) {
      String cell = row.cell(column.index());
      double value = number(row, column);
      if (Double.isNaN(value)) {
        if (!cell.isEmpty() || values.size() == 1) {
          skip(row, column);
        }
        continue;
      }
      String unit = unitColumn.map(c -> row.cell(c.index())).orElse(column.heading().unit());
      double seconds = secondsByUnit.computeIfAbsent(unit, Numbers::seconds);
      boolean bare = !cell.contains(":") && !Character.isLetter(cell.charAt(cell.length() - 1));
      reading.add(
          line,
          point,
          callpath.isEmpty() ? StudySink.ROOT : callpath,
          metric(row, column) + (bare && Double.isNaN(seconds) ? unitSuffix(unit) : ""),
          bare && !Double.isNaN(seconds) ? value * seconds : value);
    }
  }

  private String metric(Row row, Column column) {
    String named = metricColumn.map(c -> row.cell(c.index())).orElse("").toLowerCase(Locale.ROOT);
    String own = column.name().toLowerCase(Locale.ROOT);
    if (named.isEmpty()) {
      return own;
    }
    return column.is(Role.VALUE) || values.size() == 1 ? named : named + "_" + own;
  }

  private static String unitSuffix(String unit) {
    return PLAIN_UNITS.contains(unit.toLowerCase(Locale.ROOT)) ? "" : " (" + unit + ")";
  }

  private double number(Row row, Column column) {
    return numbers.getOrDefault(column.index(), Numbers.POINT).parse(row.cell(column.index()));
  }

  private void skip(Row row, Column column) {
    String cell = row.cell(column.index());
    String found = cell.isEmpty() ? "empty" : StudyReading.quote(cell) + ", not a number";
    reading.skip(line, StringUtils.abbreviate(column.name(), 40) + " is " + found);
  }
}
