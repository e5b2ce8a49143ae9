package weft.learn;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Rows to learn from.
 *
 * @param labels set for the rows whose answer is yes
 * @param history the columns by which the baseline may look up past answers
 */
public record Examples(List<Feature> features, BitSet labels, List<Feature> history) {
  public static Examples of(List<Feature> features, IntPredicate label) {
    BitSet labels = new BitSet();
    IntStream.range(0, features.get(0).size()).filter(label).forEach(labels::set);
    return new Examples(List.copyOf(features), labels, List.copyOf(features));
  }

  /** With a baseline that looks up by these columns, and not by the features. */
  public Examples lookedUpBy(List<Feature> columns) {
    return new Examples(features, labels, List.copyOf(columns));
  }

  public int size() {
    return features.get(0).size();
  }

  int[] rows() {
    return IntStream.range(0, size()).toArray();
  }

  int positives(int[] rows) {
    return (int) Arrays.stream(rows).filter(labels::get).count();
  }

  /** At most so many of the rows, evenly spread. */
  static int[] sample(int[] rows, int limit) {
    return rows.length <= limit
        ? rows
        : IntStream.range(0, limit)
            .map(i -> rows[(int) ((long) i * rows.length / limit)])
            .toArray();
  }
}
