package weft.merge;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.table.TimeRange;

/** The least of the values seen in each of a few stretches of time, and when it was seen. */
final class Envelope {
  private static final int BINS = 24;
  private static final long EMPTY = Long.MAX_VALUE;

  /** A value and its time. */
  record Point(long timeNs, long valueNs) {}

  private final long startNs;
  private final double binsPerNs;
  private final long[] timesNs = new long[BINS];
  private final long[] valuesNs = new long[BINS];

  Envelope(TimeRange span) {
    startNs = span.startNs();
    binsPerNs = BINS / (span.durationNs() + 1.0);
    Arrays.fill(valuesNs, EMPTY);
  }

  void add(long timeNs, long valueNs) {
    int bin = bin(timeNs);
    if (valueNs < valuesNs[bin]) {
      timesNs[bin] = timeNs;
      valuesNs[bin] = valueNs;
    }
  }

  /** Keeps the first value of each stretch, for a sample that leans to neither side. */
  void addIfFirst(long timeNs, long valueNs) {
    if (valuesNs[bin(timeNs)] == EMPTY) {
      add(timeNs, valueNs);
    }
  }

  /** In order of time. */
  Point[] points() {
    return IntStream.range(0, BINS)
        .filter(bin -> valuesNs[bin] != EMPTY)
        .mapToObj(bin -> new Point(timesNs[bin], valuesNs[bin]))
        .toArray(Point[]::new);
  }

  private int bin(long timeNs) {
    return Math.max(0, Math.min(BINS - 1, (int) ((timeNs - startNs) * binsPerNs)));
  }
}
