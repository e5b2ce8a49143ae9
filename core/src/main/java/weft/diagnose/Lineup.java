package weft.diagnose;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import weft.table.TimeRange;

/**
 * Times of which no two lie side by side. None then holds another's middle, so a new one need only
 * be compared with the two whose middles are nearest to its own.
 */
final class Lineup {
  private final NavigableMap<Long, TimeRange> byMiddle = new TreeMap<>();

  /** They share over half of the shorter one. */
  static boolean sideBySide(TimeRange a, TimeRange b) {
    long sharedNs = Math.min(a.endNs(), b.endNs()) - Math.max(a.startNs(), b.startNs());
    return 2 * sharedNs > Math.min(a.durationNs(), b.durationNs());
  }

  boolean hasOneBeside(TimeRange range) {
    return Stream.of(byMiddle.floorEntry(middleNs(range)), byMiddle.higherEntry(middleNs(range)))
        .filter(Objects::nonNull)
        .map(Map.Entry::getValue)
        .anyMatch(other -> sideBySide(range, other));
  }

  /** Returns false, and leaves it out, if it lies beside another. */
  boolean add(TimeRange range) {
    if (hasOneBeside(range)) {
      return false;
    }
    byMiddle.put(middleNs(range), range);
    return true;
  }

  private static long middleNs(TimeRange range) {
    return range.startNs() + range.durationNs() / 2;
  }
}
