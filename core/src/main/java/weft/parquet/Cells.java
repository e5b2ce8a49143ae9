package weft.parquet;

import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Every cell is a long: a double its bits, and text its dictionary index.
 */
final class Cells {
  static final long NULL = Long.MIN_VALUE;
  private static final int RECENT = 64;

  private final Object2IntLinkedOpenHashMap<String> dictionary =
      new Object2IntLinkedOpenHashMap<>();

  /** In front of the dictionary, since a column holds a few strings in turn. */
  private final @Nullable String[] recent = new String[RECENT];

  private final int[] recentIndex = new int[RECENT];
  private long[] values = new long[0];

  long[] values() {
    return values;
  }

  Collection<String> dictionary() {
    return dictionary.keySet();
  }

  void grow(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  void clear() {
    dictionary.clear();
    Arrays.fill(recent, null);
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
    if (value == null) {
      values[row] = NULL;
      return;
    }
    int place = value.hashCode() & (RECENT - 1);
    if (!value.equals(recent[place])) {
      remember(place, value);
    }
    values[row] = recentIndex[place];
  }

  private void remember(int place, String value) {
    recent[place] = value;
    recentIndex[place] = dictionary.getOrDefault(value, dictionary.size());
    dictionary.put(value, recentIndex[place]);
  }
}
