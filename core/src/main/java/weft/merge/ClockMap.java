package weft.merge;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import weft.table.TimeRange;

/**
 * From one host's clock to the run's: adds a shift that is linear between knots and constant
 * outside them. It never decreases.
 */
final class ClockMap implements LongUnaryOperator {
  static final ClockMap IDENTITY = new ClockMap(new long[] {0}, new long[] {0});

  private final long[] knotsNs;
  private final long[] shiftsNs;
  private final double[] slopes;

  /** Times come nearly in order. Only a hint, so threads may race on it. */
  private int lastKnot;

  /** Takes over the arrays. Knots rise strictly. */
  ClockMap(long[] knotsNs, long[] shiftsNs) {
    this.knotsNs = knotsNs;
    this.shiftsNs = shiftsNs;
    slopes = new double[knotsNs.length];
    for (int i = 1; i < knotsNs.length; i++) {
      long stepNs = knotsNs[i] - knotsNs[i - 1];
      // Aligned time runs at half speed at the least, so that rounding cannot turn it back.
      shiftsNs[i] = Math.max(shiftsNs[i], shiftsNs[i - 1] - stepNs / 2);
      slopes[i - 1] = (double) (shiftsNs[i] - shiftsNs[i - 1]) / stepNs;
    }
  }

  static ClockMap[] identities(int hostCount) {
    ClockMap[] clocks = new ClockMap[hostCount];
    Arrays.fill(clocks, IDENTITY);
    return clocks;
  }

  /** Shifts by {@code shiftNs} at the start of the span, and by {@code slope} more for each ns. */
  static ClockMap line(TimeRange span, long shiftNs, double slope) {
    long endNs = Math.max(span.endNs(), span.startNs() + 1);
    return new ClockMap(
        new long[] {span.startNs(), endNs},
        new long[] {shiftNs, shiftNs + Math.round(slope * span.durationNs())});
  }

  @Override
  public long applyAsLong(long localNs) {
    return localNs + shiftAt(localNs);
  }

  long shiftAt(long localNs) {
    if (localNs <= knotsNs[0]) {
      return shiftsNs[0];
    }
    int knot = lastKnot;
    if (localNs < knotsNs[knot] || (knot + 1 < knotsNs.length && localNs >= knotsNs[knot + 1])) {
      int found = Arrays.binarySearch(knotsNs, localNs);
      knot = found >= 0 ? found : -found - 2;
      lastKnot = knot;
    }
    return shiftsNs[knot] + (long) (slopes[knot] * (localNs - knotsNs[knot]));
  }

  /**
   * About when the host's clock is aligned to {@code alignedNs}, given a time of its own nearby.
   */
  long localNs(long alignedNs, long nearLocalNs) {
    return alignedNs - shiftAt(alignedNs - shiftAt(nearLocalNs));
  }

  long largestShiftNs() {
    return Arrays.stream(shiftsNs).map(Math::abs).max().orElse(0);
  }

  /** Shifts by as much as both maps together. */
  ClockMap plus(ClockMap other) {
    if (this == IDENTITY) {
      return other;
    }
    long[] knots =
        LongStream.concat(Arrays.stream(knotsNs), Arrays.stream(other.knotsNs))
            .sorted()
            .distinct()
            .toArray();
    return new ClockMap(
        knots, Arrays.stream(knots).map(t -> shiftAt(t) + other.shiftAt(t)).toArray());
  }
}
