package weft.counters;

import org.jspecify.annotations.Nullable;
import weft.catalog.Threshold;

/** Passes a series' points on, and keeps what its summary needs of them. */
final class PointStatistics {
  private final Points out;
  private final double limit;
  private long count;
  private double last;
  private double peak = Double.NEGATIVE_INFINITY;
  private double weight;
  private double weightAbove;
  private double weightedSum;

  PointStatistics(Series series, Points out) {
    this.out = out;
    Threshold threshold = series.threshold();
    limit = threshold == null ? Double.POSITIVE_INFINITY : threshold.value();
  }

  void add(long startNs, long endNs, double value, double pointWeight) {
    count++;
    last = value;
    peak = Math.max(peak, value);
    weight += pointWeight;
    weightedSum += value * pointWeight;
    weightAbove += value > limit ? pointWeight : 0;
    out.add(startNs, endNs, value);
  }

  void end(SeriesSummary summary) {
    out.end(summary);
  }

  @Nullable Double last() {
    return count == 0 ? null : last;
  }

  @Nullable Double peak() {
    return count == 0 ? null : peak;
  }

  @Nullable Double mean() {
    return weight == 0 ? null : weightedSum / weight;
  }

  double shareAbove() {
    return weight == 0 ? 0 : weightAbove / weight;
  }
}
