package weft.faults;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The times between the starts of one type's episodes, anywhere in the system. Episodes that start
 * together make no gap.
 *
 * @param fit null if there are too few gaps, or all are alike
 * @param curve the share of gaps no longer than each of some lengths, in rising order
 */
public record Gaps(
    String type,
    long gaps,
    double meanSeconds,
    double medianSeconds,
    @Nullable Weibull fit,
    List<Point> curve) {

  /**
   * Gaps within 0.05% of each other share a bin, which bounds the memory and hardly moves a fit.
   */
  private static final String BINS =
      """
      SELECT type, count(*), avg(ln(seconds)) AS log, avg(seconds) FROM (
        SELECT type,
          (start_ns - lag(start_ns) OVER (PARTITION BY type ORDER BY start_ns)) / 1e9 AS seconds
        FROM %s)
      WHERE seconds > 0 GROUP BY type, floor(2000 * ln(seconds)) ORDER BY log
      """;

  /** Points of the curve are at least this factor apart in length, or this far in share. */
  private static final double LENGTH_STEP = 1.25;

  private static final double SHARE_STEP = 0.01;

  public record Point(double seconds, double share) {}

  private record Bin(String type, long gaps, double meanLog, double meanSeconds) {}

  /** For each type that has gaps; that with the most first. */
  public static List<Gaps> of(Events events) {
    Map<String, List<Bin>> byType = new TreeMap<>();
    events
        .data()
        .forEach(
            Bin.class,
            bin -> byType.computeIfAbsent(bin.type, type -> new ArrayList<>()).add(bin),
            BINS.formatted(events.episodes()));
    return byType.values().stream()
        .map(Gaps::ofBins)
        .sorted(Comparator.comparingLong(Gaps::gaps).reversed())
        .toList();
  }

  private static Gaps ofBins(List<Bin> bins) {
    long gaps = bins.stream().mapToLong(Bin::gaps).sum();
    double seconds = bins.stream().mapToDouble(bin -> (double) bin.gaps * bin.meanSeconds).sum();
    return new Gaps(
        bins.get(0).type,
        gaps,
        seconds / (double) gaps,
        (nth(bins, (gaps - 1) / 2) + nth(bins, gaps / 2)) / 2,
        Weibull.fit(bins.stream().map(bin -> new Weibull.Bin(bin.meanLog, bin.gaps)).toList())
            .orElse(null),
        curve(bins, gaps));
  }

  private static double nth(List<Bin> bins, long index) {
    int at = 0;
    for (long passed = bins.get(0).gaps; passed <= index; passed += bins.get(at).gaps) {
      at++;
    }
    return bins.get(at).meanSeconds;
  }

  private static List<Point> curve(List<Bin> bins, long gaps) {
    List<Point> curve = new ArrayList<>();
    Point last = new Point(0, 0);
    long passed = 0;
    for (Bin bin : bins) {
      passed += bin.gaps;
      Point point = new Point(bin.meanSeconds, (double) passed / (double) gaps);
      if (passed == gaps
          || point.seconds >= LENGTH_STEP * last.seconds
          || point.share >= last.share + SHARE_STEP) {
        curve.add(point);
        last = point;
      }
    }
    return List.copyOf(curve);
  }
}
