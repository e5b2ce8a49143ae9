package weft.parquet;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Every cell is a long: a double its bits, and text its dictionary index.
 */
final class Cells {
  static final long NULL = Long.MIN_VALUE;

  private final Dictionary dictionary = new Dictionary();
  private long[] values = new long[0];

  long[] values() {
    return values;
  }

  Dictionary dictionary() {
    return dictionary;
  }

  void grow(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  void clear() {
    dictionary.clear();
  }

  void put(int row, long value) {
    values[row] = value;
  }

  void put(int row, int value) {
    values[row] = value;
  }

  void put(int row, boolean value) {
    values[row] = value ? 1 : 0;
  }

  void put(int row, double value) {
    // Adding zero turns -0.0, whose bits are those of NULL, into 0.0.
    values[row] = Double.doubleToLongBits(value + 0.0);
  }

  void put(int row, @Nullable Long value) {
    values[row] = value == null ? NULL : value;
  }

  void put(int row, @Nullable Integer value) {
    values[row] = value == null ? NULL : value;
  }

  void put(int row, @Nullable Boolean value) {
    values[row] = value == null ? NULL : value ? 1 : 0;
  }

  void put(int row, @Nullable Double value) {
    values[row] = value == null ? NULL : Double.doubleToLongBits(value + 0.0);
  }

  void put(int row, @Nullable String value) {
    values[row] = value == null ? NULL : dictionary.indexOf(value);
  }
}
