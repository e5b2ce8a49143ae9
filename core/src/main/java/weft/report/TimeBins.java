package weft.report;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Equal stretches of time that cover a run. All charts over time share them. */
record TimeBins(long startNs, long endNs, long widthNs) {
  /** About one for each pixel of a chart. */
  static final int MAX_COUNT = 1000;

  /** Intervals with the same key and the same first and last bin are summed in the database. */
  private static final String SPREAD =
      """
      SELECT key, first_bin, last_bin, %5$s
      FROM (
        SELECT *, greatest(b - a, 1)::DOUBLE AS length,
          1 - (b - least(b, (first_bin + 1) * %1$s)) / length AS in_first,
          %1$s / length AS in_each,
          greatest(0, b - greatest(last_bin, first_bin + 1) * %1$s) / length AS in_last
        FROM (
          SELECT *, least(a // %1$s, %3$s) AS first_bin, (b - 1) // %1$s AS last_bin
          FROM (SELECT *, start_ns - (%2$s) AS a, end_ns - (%2$s) AS b FROM (%4$s))
          WHERE b >= a))
      GROUP BY key, first_bin, last_bin
      """;

  private static final String SUMS =
      "sum(%1$s * in_first), sum(%1$s * in_each), sum(%1$s * in_last)";
  private static final int FIRST_SUM_COLUMN = 4;
  private static final int SUMS_PER_AMOUNT = 3;

  /** The width is 1, 2 or 5 times a power of ten, so that the edges are round numbers. */
  static TimeBins covering(TimeRange span) {
    for (long decade = 1; ; decade *= 10) {
      for (long width : new long[] {decade, 2 * decade, 5 * decade}) {
        if ((span.durationNs() - 1) / width < MAX_COUNT) {
          return new TimeBins(span.startNs(), span.endNs(), width);
        }
      }
    }
  }

  int count() {
    return (int) Math.max(1, (endNs - startNs + widthNs - 1) / widthNs);
  }

  double widthSeconds() {
    return widthNs / 1e9;
  }

  /**
   * Sums amounts by key and bin, each spread evenly over its interval, in one pass.
   *
   * @param amounts names of columns
   * @param intervals a query for those, an integer {@code key}, and {@code start_ns} and {@code
   *     end_ns} within the run's span
   * @return for each key, the sums by amount and then by bin
   */
  Map<Integer, double[][]> spread(
      Dataset data, List<String> amounts, String intervals, Object... parameters) {
    String sums = amounts.stream().map(SUMS::formatted).collect(Collectors.joining(", "));
    Map<Integer, double[][]> byKey = new TreeMap<>();
    data.query(
        rows -> {
          while (rows.next()) {
            add(
                rows,
                byKey.computeIfAbsent(rows.getInt(1), k -> new double[amounts.size()][count()]));
          }
        },
        SPREAD.formatted(widthNs, startNs, count() - 1, intervals, sums),
        parameters);
    return byKey;
  }

  private static void add(ResultSet row, double[][] sums) throws SQLException {
    int first = row.getInt(2);
    int last = Math.max(first, row.getInt(3));
    int column = FIRST_SUM_COLUMN;
    for (double[] byBin : sums) {
      byBin[first] += row.getDouble(column);
      double inEach = row.getDouble(column + 1);
      for (int bin = first + 1; bin < last; bin++) {
        byBin[bin] += inEach;
      }
      byBin[last] += row.getDouble(column + 2);
      column += SUMS_PER_AMOUNT;
    }
  }

  /** Turns amounts in each bin into rates. The last bin ends with the run. */
  double[] perSecond(double[] amounts) {
    return IntStream.range(0, amounts.length)
        .mapToDouble(
            bin -> 1e9 * amounts[bin] / (double) Math.min(widthNs, endNs - startNs - bin * widthNs))
        .toArray();
  }
}
