package weft.diagnose.network;

import java.util.List;
import java.util.stream.IntStream;
import weft.table.TimeRange;

/** A value over a job's time, in a fixed number of bins so that a long run takes no more memory. */
final class Curve {
  private static final int BINS = 128;

  private final TimeRange range;
  private final long binNs;
  // The value times the seconds for which it held, and those seconds.
  private final float[] areas = new float[BINS];
  private final float[] seconds = new float[BINS];

  Curve(TimeRange range) {
    this.range = range;
    binNs = binNs(range);
  }

  static long binNs(TimeRange range) {
    return range.durationNs() / BINS + 1;
  }

  /** A value that held for an interval, or at an instant. What lies outside the job is dropped. */
  void add(long startNs, long endNs, double value) {
    long untilNs = Math.min(Math.max(endNs, startNs + 1), range.endNs());
    for (long atNs = Math.max(startNs, range.startNs()); atNs < untilNs; ) {
      int bin = (int) ((atNs - range.startNs()) / binNs);
      long nextNs = Math.min(untilNs, startOf(bin + 1));
      areas[bin] += (float) (value * (nextNs - atNs) / 1e9);
      seconds[bin] += (float) ((nextNs - atNs) / 1e9);
      atNs = nextNs;
    }
  }

  /** Adds the rate at which an amount came about in an interval. */
  void spread(long startNs, long endNs, double amount) {
    add(startNs, endNs, amount * 1e9 / Math.max(1, endNs - startNs));
  }

  /** For a rate, the amount; for a share of the time, the seconds. */
  double total(Stretches during) {
    return sum(areas, during);
  }

  double total() {
    return total(Stretches.of(range));
  }

  /** Of values that were not added for overlapping intervals; 0 if there was none. */
  double mean(Stretches during) {
    double covered = sum(seconds, during);
    return covered > 0 ? total(during) / covered : 0;
  }

  double mean() {
    return mean(Stretches.of(range));
  }

  /** The lowest mean of a bin; 0 if there was no value. */
  double least() {
    return IntStream.range(0, BINS)
        .filter(bin -> seconds[bin] > 0)
        .mapToDouble(bin -> areas[bin] / seconds[bin])
        .min()
        .orElse(0);
  }

  List<TimeRange> above(double level) {
    return IntStream.range(0, BINS)
        .filter(bin -> areas[bin] > level * seconds[bin])
        .mapToObj(bin -> new TimeRange(startOf(bin), endOf(bin)))
        .toList();
  }

  private double sum(float[] bins, Stretches during) {
    double sum = 0;
    for (TimeRange part : during.ranges()) {
      long fromNs = Math.max(part.startNs(), range.startNs());
      long untilNs = Math.min(part.endNs(), range.endNs());
      for (int bin = (int) Math.min(BINS, (fromNs - range.startNs()) / binNs);
          startOf(bin) < untilNs;
          bin++) {
        double sharedNs = (double) (Math.min(untilNs, endOf(bin)) - Math.max(fromNs, startOf(bin)));
        sum += bins[bin] * sharedNs / (endOf(bin) - startOf(bin));
      }
    }
    return sum;
  }

  private long startOf(int bin) {
    return range.startNs() + bin * binNs;
  }

  private long endOf(int bin) {
    return Math.min(range.endNs(), startOf(bin + 1));
  }
}
