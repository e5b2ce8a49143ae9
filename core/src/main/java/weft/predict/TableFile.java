package weft.predict;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import weft.WeftException;
import weft.learn.Feature;
import weft.run.Piped;
import weft.source.InputFile;
import weft.source.csv.Cells;
import weft.source.csv.Grid;
import weft.units.Dates;

/** A user's table, as the source of features. */
record TableFile(Grid grid, Dates dates) {
  private static final double NS_PER_S = 1e9;

  /** Keeps the columns that have one of the names. {@code -} is standard input. */
  static TableFile read(
      Path path, Collection<String> names, Dates dates, Consumer<String> warnings) {
    boolean piped = Piped.is(path);
    if (!piped && Files.isDirectory(path)) {
      throw new WeftException(
          path + " is a folder; give a CSV file, such as 'weft sql --format csv' makes of a run");
    }
    InputFile file = piped ? Piped.copy(path, start -> {}) : new InputFile(path);
    return new TableFile(Grid.read(file, names, warnings), dates);
  }

  /** A date counts as its seconds since the Unix epoch. */
  Feature.Numbers numbers(String name, Cells column, int[] rows) {
    float[] values = new float[rows.length];
    if (column.kind() == Cells.Kind.DATES) {
      long[] times = grid.times(column, dates);
      for (int i = 0; i < rows.length; i++) {
        values[i] =
            times[rows[i]] == Grid.NO_TIME ? Float.NaN : (float) (times[rows[i]] / NS_PER_S);
      }
    } else {
      double[] numbers = grid.numbers(column);
      for (int i = 0; i < rows.length; i++) {
        values[i] = (float) numbers[rows[i]];
      }
    }
    return new Feature.Numbers(name, values);
  }

  /** Letter case does not count. A category is spelled as {@code known} or its first row has it. */
  static Feature.Categories categories(String name, Cells column, int[] rows, List<String> known) {
    Map<String, String> spellings = new HashMap<>();
    UnaryOperator<String> spelled =
        text -> spellings.computeIfAbsent(text.toLowerCase(Locale.ROOT), first -> text);
    known.forEach(text -> spellings.put(text.toLowerCase(Locale.ROOT), text));
    return new Feature.Categories(name, rows.length, i -> spelled.apply(column.text(rows[i])));
  }
}
