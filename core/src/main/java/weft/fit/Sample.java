package weft.fit;

import java.util.Arrays;

/**
 * Points with what is known of their uncertainty. Errors are relative: a run that takes ten times
 * as long varies about ten times as much.
 */
final class Sample {
  /** Repetitions do not average away a formula's misfit, so their benefit levels off. */
  private static final double MISFIT_SHARE = 0.1;

  /** Keeps the squares of weights within a double's range. */
  private static final double WIDEST_RANGE = 1e-30;

  final Points points;

  /** The size against which each point's error is measured; positive. */
  final double[] sizes;

  /** One repetition's relative variance, pooled over the series; 0 if unknown or none. */
  private final double variance;

  private final double[] repetitions;

  private Sample(Points points, double[] repetitions, double variance) {
    this.points = points;
    this.repetitions = repetitions;
    this.variance = variance;
    this.sizes = sizes(points.y);
  }

  static Sample of(Series series) {
    Points points = Points.of(series, Measure.MEAN);
    double[] sizes = sizes(points.y);
    double[] repetitions = new double[points.size()];
    double squares = 0;
    int freedom = 0;
    for (int i = 0; i < repetitions.length; i++) {
      Measurement measurement = series.measurements().get(i);
      for (double value : measurement.values()) {
        double deviation = Math.min(1e3, Math.abs((value - points.y[i]) / sizes[i]));
        squares += deviation * deviation;
      }
      repetitions[i] = measurement.values().size();
      freedom += measurement.values().size() - 1;
    }
    return new Sample(points, repetitions, freedom == 0 ? 0 : squares / freedom);
  }

  /** A zero takes the smallest other size. Where the sign changes, nearness to 0 means nothing. */
  private static double[] sizes(double[] y) {
    double largest = Math.max(Points.max(y), -Points.min(y));
    double smallest = largest == 0 ? 1 : largest;
    for (double value : y) {
      smallest = value == 0 ? smallest : Math.min(smallest, Math.abs(value));
    }
    boolean mixed = Points.min(y) < 0 && Points.max(y) > 0;
    double floor = Math.max(smallest, largest * (mixed ? 0.1 : WIDEST_RANGE));
    double[] sizes = new double[y.length];
    Arrays.setAll(sizes, i -> Math.max(floor, Math.abs(y[i])));
    return sizes;
  }

  int size() {
    return points.size();
  }

  /** The relative standard error of a typical point's mean. */
  double noise() {
    double sum = 0;
    for (double count : repetitions) {
      sum += variance / count;
    }
    return Math.sqrt(sum / size());
  }

  /** Multiplying by these gives every point's error the same relative variance. */
  double[] weights() {
    double[] shares = new double[size()];
    Arrays.setAll(shares, i -> variance == 0 ? 1 : 1 / repetitions[i] + MISFIT_SHARE);
    double typical = Points.mean(shares);
    double[] weights = new double[size()];
    Arrays.setAll(weights, i -> Math.sqrt(typical / shares[i]) / (sizes[i] / unit()));
    return weights;
  }

  /** A power of two near the values. Fits work in this unit, so that squares cannot overflow. */
  double unit() {
    return Math.scalb(1.0, Math.getExponent(sizes[0]));
  }

  /** The points from one index up to, but not including, another. */
  Sample range(int from, int to) {
    int[] indices = new int[to - from];
    Arrays.setAll(indices, i -> from + i);
    return new Sample(points.subset(indices), Points.select(repetitions, indices), variance);
  }

  /** One of {@link Points#lines} as a sample in that parameter alone. */
  Sample line(int parameter, int[] indices) {
    Points line = points.subset(indices).keeping(parameter);
    return new Sample(line, Points.select(repetitions, indices), variance);
  }
}
