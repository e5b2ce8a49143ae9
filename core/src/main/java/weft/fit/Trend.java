package weft.fit;

import java.util.function.DoubleUnaryOperator;

/** Simple ways to continue a line of positive points from its end, for when no formula fits. */
enum Trend {
  /** The cost has levelled off. */
  LEVEL,
  /** It has levelled off and is noisy: the median of the last three values. */
  NOISY_LEVEL,
  /** The power law through the last two points. */
  POWER_LAW,
  /** A constant plus p through the last two points, or plus 1/p if they fall: Amdahl's law. */
  LINEAR,
  /** The same with the cube root of p, as the side of a three-dimensional grid of ranks grows. */
  CUBE_ROOT;

  /** The logarithm of the value at a target beyond the first {@code count} points. */
  double logValue(double[] x, double[] y, int count, double target) {
    int last = count - 1;
    double slope = slope(x, y, last);
    return switch (this) {
      case LEVEL -> Math.log(y[last]);
      case NOISY_LEVEL -> Math.log(count < 3 ? y[last] : median(y[last], y[last - 1], y[last - 2]));
      case POWER_LAW -> Math.log(y[last]) + slope * Math.log(target / x[last]);
      case LINEAR -> through(x, y, last, target, slope > 0 ? v -> v : v -> 1 / v);
      case CUBE_ROOT -> through(x, y, last, target, slope > 0 ? Math::cbrt : v -> 1 / Math.cbrt(v));
    };
  }

  /** The exponent of the power law from the point before the index to that point. */
  static double slope(double[] x, double[] y, int index) {
    return (Math.log(y[index]) - Math.log(y[index - 1])) / Math.log(x[index] / x[index - 1]);
  }

  /** Falls no faster than the power law, and so stays positive. */
  private static double through(
      double[] x, double[] y, int last, double target, DoubleUnaryOperator shape) {
    double end = shape.applyAsDouble(x[last]);
    double steps = (shape.applyAsDouble(target) - end) / (end - shape.applyAsDouble(x[last - 1]));
    double ratio = 1 + (1 - y[last - 1] / y[last]) * steps;
    double floor = Math.min(0, slope(x, y, last)) * Math.log(target / x[last]);
    return Math.log(y[last]) + (ratio > 0 ? Math.max(floor, Math.log(ratio)) : floor);
  }

  private static double median(double a, double b, double c) {
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }
}
