package weft.source.csv;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.StudyReading;
import weft.source.csv.Sheet.Row;
import weft.units.Dates;
import weft.units.Human;

/** Some columns of any table, in memory, to be read as text, numbers or times. */
public final class Grid {
  /** In {@link #times}, a cell that has none. */
  public static final long NO_TIME = Long.MIN_VALUE;

  private static final int MAX_ROWS = 1_000_000;
  private static final long MAX_BYTES = 160_000_000;
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

  private final Sheet sheet;
  private final Headings headings;
  private final Consumer<String> warnings;
  private final Map<Integer, Cells> columns = new TreeMap<>();
  private final LongArrayList lines = new LongArrayList();
  private final LongArrayList misfits = new LongArrayList();
  private @Nullable Sample sample;
  private long bytes;

  private Grid(Sheet sheet, Consumer<String> warnings) {
    this.sheet = sheet;
    this.headings = new Headings(sheet);
    this.warnings = warnings;
  }

  /** Keeps the columns that have one of the {@code names}; other names are passed over. */
  public static Grid read(InputFile file, Collection<String> names, Consumer<String> warnings) {
    Grid grid = new Grid(Sheet.find(file, Grid::isData).orElseGet(() -> bare(file)), warnings);
    for (String name : names) {
      grid.headings
          .find(name)
          .ifPresent(at -> grid.columns.put(at, new Cells(grid.sheet.header().cell(at), at)));
    }
    grid.load();
    return grid;
  }

  public String name() {
    return sheet.file().name();
  }

  public int size() {
    return lines.size();
  }

  /** For messages: the file and the row's line. */
  public String place(int row) {
    return name() + ", line " + lines.getLong(row);
  }

  /** For messages: all that the header has. */
  public String columnNames() {
    return headings.listed();
  }

  public Optional<Cells> find(String name) {
    return Optional.ofNullable(columns.get(headings.find(name).orElse(-1)));
  }

  /** Fails for those that the table lacks, all at once. {@code use} says who asks for them. */
  public List<Cells> columns(List<String> names, String use) {
    List<String> missing = names.stream().filter(name -> find(name).isEmpty()).toList();
    if (!missing.isEmpty()) {
      throw new WeftException(
          "%s has no column %s (for %s); its columns are %s"
              .formatted(
                  name(),
                  String.join(", ", missing.stream().map(StudyReading::quote).toList()),
                  use,
                  columnNames()));
    }
    return names.stream().map(name -> find(name).orElseThrow()).toList();
  }

  /** By row. NaN for a cell that is blank or, with a warning, no number. */
  public double[] numbers(Cells column) {
    Numbers style = Numbers.shownBy(column.sample()).orElseGet(() -> styleOfOthers(column));
    double[] numbers = new double[size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = style.parse(column.text(row));
    }
    warnOfUnread(
        column, "number", IntStream.range(0, size()).filter(r -> Double.isNaN(numbers[r])));
    return numbers;
  }

  /**
   * By row, in nanoseconds. {@link #NO_TIME} for a cell that is blank or, with a warning, no date.
   */
  public long[] times(Cells column, Dates dates) {
    Dates.Survey survey = dates.survey();
    IntStream.range(0, size()).forEach(row -> survey.add(column.text(row)));
    Dates settled = survey.settled();
    long[] times = new long[size()];
    for (int row = 0; row < times.length; row++) {
      try {
        times[row] = column.isBlank(row) ? NO_TIME : settled.nanos(column.text(row));
      } catch (Dates.AmbiguousException e) {
        throw new WeftException(place(row) + ": " + e.getMessage(), e);
      } catch (IllegalArgumentException noDate) {
        times[row] = NO_TIME;
      }
    }
    warnOfUnread(column, "date", IntStream.range(0, size()).filter(row -> times[row] == NO_TIME));
    return times;
  }

  private Numbers styleOfOthers(Cells column) {
    if (sample == null) {
      sample = new Sample(sheet, Grid::isData);
    }
    List<Integer> numeric =
        IntStream.range(0, sheet.header().cells().size())
            .filter(sample::isNumeric)
            .boxed()
            .toList();
    return sample.numbers(column.index(), numeric, warnings);
  }

  private void warnOfUnread(Cells column, String kind, IntStream rows) {
    int[] unread = rows.filter(row -> !column.isBlank(row)).toArray();
    if (unread.length > 0) {
      warnings.accept(
          "%s: %s is no %s; took %s of %s as missing"
              .formatted(
                  place(unread[0]),
                  StudyReading.quote(column.text(unread[0])),
                  kind,
                  Human.count(unread.length, "such cell"),
                  column.name()));
    }
  }

  private static boolean isData(Row row) {
    return row.filled() > 1 && !Sheet.isComment(row);
  }

  /** A table that shows too little to be recognised, as one of a single column does. */
  private static Sheet bare(InputFile file) {
    List<Row> first = new ArrayList<>();
    try {
      new Sheet(file, ',', new Row(0, List.of())).read(row -> !first.add(row));
    } catch (IOException e) {
      first.clear();
    }
    if (first.isEmpty() || file.headText().contains("\0")) {
      throw new WeftException(
          file.name() + " holds no table; give a CSV file in UTF-8, with a header of column names");
    }
    return new Sheet(file, ',', first.get(0));
  }

  private void load() {
    try {
      sheet.read(this::add);
    } catch (IOException e) {
      warnings.accept(
          "%s is damaged or cut off (%s); read its first %s"
              .formatted(name(), e.getMessage(), Human.count(size(), "row")));
    }
    if (!misfits.isEmpty()) {
      warnings.accept(
          "%s: skipped %s, the first on line %d: a total, a note, or more cells than the header"
              .formatted(name(), Human.count(misfits.size(), "row"), misfits.getLong(0)));
    }
  }

  private boolean add(Row row) {
    List<String> header = sheet.header().cells();
    boolean remark = Sheet.isComment(row) && row.cells().size() < header.size();
    if (remark || row.cells().equals(header) || (lines.isEmpty() && Sheet.isUnits(row))) {
      return true;
    }
    boolean note = header.size() > 2 && row.cells().size() == 1 && row.cell(0).contains(" ");
    boolean total = TOTAL.matcher(row.cell(0)).matches() && row.filled() < header.size();
    if (note || total || row.cells().size() > header.size()) {
      misfits.add(row.line());
      return true;
    }
    lines.add(row.line());
    for (Cells column : columns.values()) {
      String cell = row.cell(column.index());
      column.add(cell);
      bytes += cell.length() + Integer.BYTES;
    }
    if (size() > MAX_ROWS || bytes > MAX_BYTES) {
      throw new WeftException(
          "%s has more than %s rows, or %s in the columns used; give a part of it"
              .formatted(name(), Human.count(MAX_ROWS), MAX_BYTES / 1_000_000 + " MB"));
    }
    return true;
  }
}
