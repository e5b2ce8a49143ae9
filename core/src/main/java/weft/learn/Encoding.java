package weft.learn;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a feature's values become the numbers that trees split on. It is learned from training rows.
 *
 * @param categories those that have a code, from 1; all others share 0. Null for numbers
 * @param ifMissing stands in for a missing number, where training saw none and so no tree knows
 *     which way to send it
 */
public record Encoding(String name, @Nullable List<String> categories, @Nullable Double ifMissing) {
  private static final int MAX_CATEGORIES = 1000;
  private static final int MIN_CATEGORY_ROWS = 2;

  @JsonIgnore
  public boolean isNumeric() {
    return categories == null;
  }

  static Encoding learn(Feature feature, int[] rows) {
    if (feature instanceof Feature.Categories column) {
      int[] counts = new int[column.names().size()];
      Arrays.stream(rows).forEach(row -> counts[column.code(row)]++);
      List<String> common =
          IntStream.range(0, counts.length)
              .filter(code -> counts[code] >= MIN_CATEGORY_ROWS)
              .boxed()
              .sorted(
                  Comparator.comparingInt((Integer code) -> -counts[code])
                      .thenComparing(column.names()::get))
              .limit(MAX_CATEGORIES)
              .map(column.names()::get)
              .toList();
      return new Encoding(feature.name(), common, null);
    }
    double[] sorted =
        Arrays.stream(rows).mapToDouble(((Feature.Numbers) feature)::value).sorted().toArray();
    boolean anyMissing = Double.isNaN(sorted[sorted.length - 1]);
    return new Encoding(feature.name(), null, anyMissing ? null : sorted[sorted.length / 2]);
  }

  /** Row by row. {@code features} are in the order of {@code encodings}. */
  static float[] matrix(List<Encoding> encodings, List<Feature> features, int[] rows) {
    List<IntToDoubleFunction> columns = new ArrayList<>();
    for (int i = 0; i < encodings.size(); i++) {
      columns.add(encodings.get(i).of(features.get(i)));
    }
    float[] cells = new float[Math.multiplyExact(rows.length, columns.size())];
    int cell = 0;
    for (int row : rows) {
      for (IntToDoubleFunction column : columns) {
        cells[cell++] = (float) column.applyAsDouble(row);
      }
    }
    return cells;
  }

  private IntToDoubleFunction of(Feature feature) {
    if (categories == null) {
      Feature.Numbers column = (Feature.Numbers) feature;
      double missing = ifMissing == null ? Double.NaN : ifMissing;
      return row -> Float.isNaN(column.value(row)) ? missing : column.value(row);
    }
    Feature.Categories column = (Feature.Categories) feature;
    Map<String, Integer> known = new HashMap<>();
    categories.forEach(category -> known.put(category, known.size() + 1));
    int[] codes = column.names().stream().mapToInt(text -> known.getOrDefault(text, 0)).toArray();
    return row -> codes[column.code(row)];
  }
}
