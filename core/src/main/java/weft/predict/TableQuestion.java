package weft.predict;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.learn.Examples;
import weft.learn.Feature;
import weft.learn.Split;
import weft.predict.Condition.Truth;
import weft.source.StudyReading;
import weft.source.csv.Cells;
import weft.source.csv.Grid;
import weft.units.Dates;
import weft.units.Human;

/**
 * A question about any table.
 *
 * @param label with {@code where}, a column or an SQL condition; all others name columns
 */
public record TableQuestion(
    String label,
    List<String> features,
    @Nullable String where,
    @Nullable String time,
    @Nullable String within,
    @Nullable String group) {
  public static final String KIND = "table";

  public Question about(Path file, Dates dates) {
    Set<String> warnings = new LinkedHashSet<>();
    Condition labelled = new Condition("--label", label);
    TableFile table = TableFile.read(file, names(labelled), dates, warnings::add);
    Grid grid = table.grid();
    List<Cells> columns = grid.columns(features, "--features").stream().distinct().toList();
    int[] chosen = chosenRows(table);
    long[] times =
        time == null ? new long[grid.size()] : times(table, column(grid, time, "--time"));
    int[] timed = Arrays.stream(chosen).filter(row -> times[row] != Grid.NO_TIME).toArray();
    List<Truth> truths = labelled.of(table, timed);
    BitSet yes = new BitSet();
    IntStream.range(0, timed.length).forEach(i -> yes.set(timed[i], truths.get(i) == Truth.YES));
    int[] rows =
        IntStream.range(0, timed.length)
            .filter(i -> truths.get(i) != Truth.UNKNOWN)
            .map(i -> timed[i])
            .toArray();
    if (rows.length == 0) {
      String lacking = timed.length == 0 ? "--time " + time : "--label " + label;
      throw new WeftException(grid.name() + " has no row with a value for " + lacking);
    }
    leftOut(chosen.length - timed.length, "time", warnings);
    leftOut(timed.length - rows.length, "label", warnings);
    warnOfLeaks(labelled.columns(grid), columns, warnings);
    List<Feature> values = columns.stream().map(column -> feature(table, column, rows)).toList();
    values.stream()
        .filter(feature -> IntStream.range(0, rows.length).allMatch(i -> feature.text(i).isEmpty()))
        .forEach(feature -> warnings.add("the feature " + feature.name() + " has no values"));
    return new Question(
        KIND,
        where == null ? Map.of("label", label) : Map.of("label", label, "where", where),
        where == null ? label : label + ", where " + where,
        method(),
        Examples.of(values, i -> yes.get(rows[i])),
        split(grid, times, rows),
        List.copyOf(warnings));
  }

  private List<String> names(Condition labelled) {
    List<String> names = new ArrayList<>(features);
    names.addAll(labelled.names());
    if (where != null) {
      names.addAll(new Condition("--where", where).names());
    }
    Stream.of(time, within, group).filter(Objects::nonNull).forEach(names::add);
    return names;
  }

  private int[] chosenRows(TableFile table) {
    int[] all = IntStream.range(0, table.grid().size()).toArray();
    if (all.length == 0) {
      throw new WeftException(table.grid().name() + " has no rows below its header");
    }
    if (where == null) {
      return all;
    }
    List<Truth> truths = new Condition("--where", where).of(table, all);
    int[] chosen = Arrays.stream(all).filter(row -> truths.get(row) == Truth.YES).toArray();
    if (chosen.length == 0) {
      throw new WeftException(
          "no row of %s meets --where %s".formatted(table.grid().name(), where));
    }
    return chosen;
  }

  /** Only their order matters, so plain numbers do as well as dates. */
  private static long[] times(TableFile table, Cells column) {
    Grid grid = table.grid();
    return switch (column.kind()) {
      case DATES -> grid.times(column, table.dates());
      case NUMBERS -> {
        double[] numbers = grid.numbers(column);
        double[] sorted = Arrays.stream(numbers).sorted().toArray();
        yield Arrays.stream(numbers)
            .mapToLong(n -> Double.isNaN(n) ? Grid.NO_TIME : Arrays.binarySearch(sorted, n))
            .toArray();
      }
      case TEXT -> {
        int row =
            IntStream.range(0, grid.size())
                .filter(at -> !column.isBlank(at) && !Dates.looksLike(column.text(at)))
                .findFirst()
                .orElse(0);
        throw new WeftException(
            "%s: --time %s is %s; give a column of numbers, or of dates such as 2025-06-17 14:00"
                .formatted(grid.place(row), column.name(), StudyReading.quote(column.text(row))));
      }
    };
  }

  private Split split(Grid grid, long[] times, int[] rows) {
    Split split = time == null ? Split.folds() : Split.byTime(i -> times[rows[i]]);
    if (within != null) {
      split =
          split.within(
              TableFile.categories(within, column(grid, within, "--within"), rows, List.of()));
    }
    if (group != null) {
      Cells ids = column(grid, group, "--group");
      split = split.grouped(new Feature.Categories(group, rows.length, i -> ids.text(rows[i])));
    }
    return split;
  }

  private String method() {
    String each = within == null ? "" : " of each " + within;
    return (time == null
            ? "five folds" + each + ", each tested by a model of the others"
            : "by " + time + ", the first 70%" + each + " train and the rest test")
        + (group == null ? "" : "; no " + group + " is split");
  }

  private static Feature feature(TableFile table, Cells column, int[] rows) {
    return column.kind() == Cells.Kind.TEXT
        ? TableFile.categories(column.name(), column, rows, List.of())
        : table.numbers(column.name(), column, rows);
  }

  private static Cells column(Grid grid, String name, String option) {
    return grid.columns(List.of(name), option).get(0);
  }

  /** A category among the label's other columns usually just says which rows are compared. */
  private static void warnOfLeaks(List<Cells> ofLabel, List<Cells> features, Set<String> warnings) {
    for (Cells column : ofLabel) {
      if (features.contains(column)
          && (column.kind() != Cells.Kind.TEXT || features.containsAll(ofLabel))) {
        warnings.add(
            ("the label is made from %s, so that feature may give the label away; it is a leak"
                    + " unless it is known beforehand")
                .formatted(column.name()));
      }
    }
  }

  private static void leftOut(int rows, String what, Set<String> warnings) {
    if (rows > 0) {
      warnings.add("left out %s with no %s".formatted(Human.count(rows, "row"), what));
    }
  }
}
