package weft.report;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Equal stretches of time that cover a run. All charts over time share them. */
record TimeBins(long startNs, long widthNs, int count) {
  /** About one for each pixel of a chart. */
  static final int MAX_COUNT = 1000;

  /** Intervals with the same key and the same first and last bin are summed in the database. */
  private static final String SPREAD =
      """
      SELECT key, first_bin, last_bin,
        sum(CASE WHEN first_bin = last_bin THEN amount
          ELSE amount * ((first_bin + 1) * width - a) / (b - a) END),
        sum(CASE WHEN last_bin > first_bin THEN amount * width / (b - a) ELSE 0 END),
        sum(CASE WHEN last_bin > first_bin THEN amount * (b - last_bin * width) / (b - a) ELSE 0 END)
      FROM (
        SELECT key, amount::DOUBLE AS amount, %1$d::BIGINT AS width,
          start_ns - %2$d AS a, end_ns - %2$d AS b,
          least(a // width, %3$d) AS first_bin, greatest(first_bin, (b - 1) // width) AS last_bin
        FROM (%4$s)
        WHERE start_ns IS NOT NULL AND end_ns IS NOT NULL AND amount IS NOT NULL)
      GROUP BY key, first_bin, last_bin
      """;

  private record Stretch(
      int key, int firstBin, int lastBin, double inFirst, double inEachBetween, double inLast) {}

  /** The width is 1, 2 or 5 times a power of ten, so that the edges are round numbers. */
  static TimeBins covering(TimeRange span) {
    for (long decade = 1; ; decade *= 10) {
      for (long width : new long[] {decade, 2 * decade, 5 * decade}) {
        long count = Math.max(1, -Math.floorDiv(-span.durationNs(), width));
        if (count <= MAX_COUNT) {
          return new TimeBins(span.startNs(), width, (int) count);
        }
      }
    }
  }

  double widthSeconds() {
    return widthNs / 1e9;
  }

  /**
   * Sums amounts by key and bin, each spread evenly over its interval.
   *
   * @param intervals a query for an integer {@code key}, and {@code start_ns}, {@code end_ns} and
   *     {@code amount}, within the run's span
   */
  Map<Integer, double[]> spread(Dataset data, String intervals, Object... parameters) {
    Map<Integer, double[]> sums = new TreeMap<>();
    data.forEach(
        Stretch.class,
        stretch -> {
          double[] values = sums.computeIfAbsent(stretch.key(), key -> new double[count]);
          values[stretch.firstBin()] += stretch.inFirst();
          values[stretch.lastBin()] += stretch.inLast();
          for (int bin = stretch.firstBin() + 1; bin < stretch.lastBin(); bin++) {
            values[bin] += stretch.inEachBetween();
          }
        },
        String.format(Locale.ROOT, SPREAD, widthNs, startNs, count - 1, intervals),
        parameters);
    return sums;
  }

  /** Turns amounts in each bin into rates. */
  double[] perSecond(double[] amounts) {
    return Arrays.stream(amounts).map(amount -> amount / widthSeconds()).toArray();
  }
}
