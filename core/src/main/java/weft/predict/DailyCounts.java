package weft.predict;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Counts by day, kept only for days that have any. No question looks past the day that it names.
 */
final class DailyCounts {
  private final IntArrayList days = new IntArrayList(1);
  private final DoubleArrayList sumsBefore = DoubleArrayList.of(0);

  /** Days come in order. */
  void add(int day, double count) {
    double sum = sumsBefore.topDouble() + count;
    if (!days.isEmpty() && days.topInt() == day) {
      sumsBefore.set(days.size(), sum);
    } else {
      days.add(day);
      sumsBefore.add(sum);
    }
  }

  /** Over so many days, of which {@code day} is the last. */
  double sum(int day, int length) {
    return sumsBefore.getDouble(upTo(day)) - sumsBefore.getDouble(upTo(day - length));
  }

  /** How many of those days have any. */
  int activeDays(int day, int length) {
    return upTo(day) - upTo(day - length);
  }

  /** 0 if {@code day} has any; NaN if none up to it has. */
  double daysSinceLast(int day) {
    int known = upTo(day);
    return known == 0 ? Double.NaN : day - days.getInt(known - 1);
  }

  private int upTo(int day) {
    int at = Arrays.binarySearch(days.elements(), 0, days.size(), day);
    return at < 0 ? -at - 1 : at + 1;
  }
}
