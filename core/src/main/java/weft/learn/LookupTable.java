package weft.learn;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A {@link Lookup}'s answers, in a form that can be saved.
 *
 * @param overall for a row whose first key is unknown
 * @param shares of positives, by the {@link Key#path} over the first one, two or more keys
 */
record LookupTable(List<Key> keys, float overall, Map<String, Float> shares) {
  private static final int MAX_EXACT_NUMBERS = 32;
  private static final int BINS = 10;

  /**
   * A column to look up by.
   *
   * @param tops the largest number of each bin, in order; empty for categories
   */
  record Key(String column, List<Float> tops) {
    /** Numbers have a bin for each value if there are few, and else for each tenth of the rows. */
    static Key of(Feature column, int[] rows) {
      if (!(column instanceof Feature.Numbers numbers)) {
        return new Key(column.name(), List.of());
      }
      double[] sorted =
          Arrays.stream(rows)
              .mapToDouble(numbers::value)
              .filter(Double::isFinite)
              .sorted()
              .toArray();
      double[] distinct = Arrays.stream(sorted).distinct().limit(MAX_EXACT_NUMBERS + 1).toArray();
      DoubleStream tops =
          distinct.length <= MAX_EXACT_NUMBERS
              ? Arrays.stream(distinct)
              : IntStream.rangeClosed(1, BINS)
                  .mapToDouble(i -> sorted[i * (sorted.length - 1) / BINS]);
      return new Key(column.name(), tops.distinct().mapToObj(top -> (float) top).toList());
    }

    /** A number beyond those of training goes with the nearest. */
    int code(Feature values, int row) {
      if (values instanceof Feature.Categories categories) {
        return categories.code(row);
      }
      float value = ((Feature.Numbers) values).value(row);
      int at = Collections.binarySearch(tops, value);
      return Float.isNaN(value) ? -1 : Math.min(tops.size() - 1, at < 0 ? -at - 1 : at);
    }

    /** {@code before}, and the row's category or bin. A tab stands between them. */
    String path(String before, Feature values, int row) {
      return before
          + '\t'
          + (values instanceof Feature.Numbers
              ? String.valueOf(code(values, row))
              : values.text(row));
    }
  }

  float[] probabilities(List<Feature> features, int[] rows) {
    List<Feature> columns = keys.stream().map(key -> named(key.column, features)).toList();
    float[] probabilities = new float[rows.length];
    for (int i = 0; i < rows.length; i++) {
      probabilities[i] = overall;
      String path = "";
      for (int level = 0; level < keys.size(); level++) {
        path = keys.get(level).path(path, columns.get(level), rows[i]);
        probabilities[i] = shares.getOrDefault(path, probabilities[i]);
      }
    }
    return probabilities;
  }

  private static Feature named(String name, List<Feature> features) {
    return features.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }
}
