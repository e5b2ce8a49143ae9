package weft.faults;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;

/**
 * A Weibull distribution, fitted by maximum likelihood. Below a shape of 1, episodes come in
 * bunches; at 1, at random; above it, at regular intervals.
 *
 * @param shapeLow the lower end of the shape's 95% interval, which takes the gaps as independent
 * @param distance the greatest difference between the measured and the fitted share of shorter gaps
 */
public record Weibull(
    double shape, double scaleSeconds, double shapeLow, double shapeHigh, double distance) {
  static final int MIN_GAPS = 5;

  private static final double MIN_SHAPE = 1e-3;

  /** Past this, gaps differ by less than {@link Gaps} tells apart. */
  private static final double MAX_SHAPE = 200;

  private static final int MAX_EVALUATIONS = 200;
  private static final double Z_95 = 1.959964;

  /** Gaps of all but the same length. */
  record Bin(double logSeconds, long gaps) {}

  /** Of bins in rising order. Empty if there are too few gaps, or all are alike. */
  static Optional<Weibull> fit(List<Bin> bins) {
    long gaps = bins.stream().mapToLong(Bin::gaps).sum();
    if (gaps < MIN_GAPS) {
      return Optional.empty();
    }
    // Powers are taken relative to the longest gap, so that none overflows.
    double top = bins.get(bins.size() - 1).logSeconds;
    double meanLog = mean(bins, log -> log);
    UnivariateFunction slope =
        k ->
            mean(bins, log -> log * Math.exp(k * (log - top)))
                    / mean(bins, log -> Math.exp(k * (log - top)))
                - 1 / k
                - meanLog;
    if (slope.value(MAX_SHAPE) <= 0) {
      return Optional.empty();
    }
    double shape = new BrentSolver(1e-9).solve(MAX_EVALUATIONS, slope, MIN_SHAPE, MAX_SHAPE, 1);
    double logScale = top + Math.log(mean(bins, log -> Math.exp(shape * (log - top)))) / shape;
    // From the Fisher information: the variance of the shape's logarithm is 6 / (pi^2 n).
    double factor = Math.exp(Z_95 * Math.sqrt(6.0 / gaps) / Math.PI);
    double distance = 0;
    double shorter = 0;
    for (Bin each : bins) {
      double fitted = -Math.expm1(-Math.exp(shape * (each.logSeconds - logScale)));
      distance = Math.max(distance, fitted - shorter);
      shorter += (double) each.gaps / gaps;
      distance = Math.max(distance, shorter - fitted);
    }
    return Optional.of(
        new Weibull(shape, Math.exp(logScale), shape / factor, shape * factor, distance));
  }

  private static double mean(List<Bin> bins, DoubleUnaryOperator ofLog) {
    double sum = 0;
    double gaps = 0;
    for (Bin each : bins) {
      sum += (double) each.gaps * ofLog.applyAsDouble(each.logSeconds);
      gaps += (double) each.gaps;
    }
    return sum / gaps;
  }
}
