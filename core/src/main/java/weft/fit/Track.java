package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The end of a line of positive points, with the record of each forecaster on it: how well it
 * predicted each of the last points from the ones before. The forecasters are the {@link Trend}s
 * and, last, the posterior of the formulas.
 */
final class Track {
  private static final List<Trend> TRENDS = List.of(Trend.values());

  static final int FORECASTERS = TRENDS.size() + 1;

  private static final int BACKTESTS = 3;

  /** Each backtest counts this much of the one after it. */
  private static final double DISCOUNT = 0.5;

  /** Errors below this are all as good as none. */
  static final double ERROR_FLOOR = 0.01;

  /** A slope between closer coordinates would be mostly noise. */
  private static final double LEAST_STEP = 1.2;

  final String parameter;

  /** The exponent of the power law through the last two points. */
  final double slope;

  /** For each forecaster, its discounted sum of log errors, less the mean over all of them. */
  final double[] losses = new double[FORECASTERS];

  /** For each forecaster, its mean absolute error in the logarithm; 0 without a backtest. */
  final double[] errors = new double[FORECASTERS];

  private final double[] x;
  private final double[] y;
  private final Posterior posterior;

  private Track(Sample line, Posterior posterior, int[] kept) {
    this.parameter = line.points.parameters.get(0);
    this.posterior = posterior;
    this.x = Points.select(line.points.x[0], kept);
    this.y = Points.select(line.points.y, kept);
    this.slope = Trend.slope(x, y, x.length - 1);
    double weight = 1;
    double total = 0;
    for (int count = x.length - 1; count >= Math.max(2, x.length - BACKTESTS); count--) {
      Posterior earlier = posterior(line.range(0, kept[count - 1] + 1));
      double[] forecasts = forecasts(earlier, count, x[count]);
      for (int f = 0; f < FORECASTERS; f++) {
        double error = Math.abs(forecasts[f] - Math.log(y[count]));
        losses[f] += weight * Math.log(error + ERROR_FLOOR);
        errors[f] += weight * error;
      }
      total += weight;
      weight *= DISCOUNT;
    }
    double meanLoss = Points.mean(losses);
    for (int f = 0; f < FORECASTERS; f++) {
      losses[f] -= meanLoss;
      errors[f] /= Math.max(1, total);
    }
  }

  /** Empty unless the line ends in two points with positive coordinates and values. */
  static Optional<Track> of(Sample line) {
    double[] x = line.points.x[0];
    int first = x.length;
    while (first > 0 && x[first - 1] > 0 && line.points.y[first - 1] > 0) {
      first--;
    }
    if (x.length - first < 2) {
      return Optional.empty();
    }
    double step = Math.min(LEAST_STEP, Math.pow(x[x.length - 1] / x[first], 1.0 / 6));
    List<Integer> kept = new ArrayList<>(List.of(x.length - 1));
    for (int i = x.length - 2; i >= first; i--) {
      if (x[i] * step <= x[kept.get(0)]) {
        kept.add(0, i);
      }
    }
    int[] indices = kept.stream().mapToInt(Integer::intValue).toArray();
    return Optional.of(new Track(line, posterior(line), indices));
  }

  private static Posterior posterior(Sample line) {
    return new Posterior(line, LineSearch.noisy(line));
  }

  /** The last coordinate. */
  double end() {
    return x[x.length - 1];
  }

  boolean tested() {
    return x.length > 2;
  }

  /** How far a target lies beyond the end, in steps like the last one. */
  double steps(double target) {
    int last = x.length - 1;
    return Math.log(target / x[last]) / Math.log(x[last] / x[last - 1]);
  }

  /** The logarithm of each forecaster's value at a target beyond the end. */
  double[] forecasts(double target) {
    return forecasts(posterior, x.length, target);
  }

  private double[] forecasts(Posterior formulas, int count, double target) {
    double[] forecasts = new double[FORECASTERS];
    for (int f = 0; f < TRENDS.size(); f++) {
      forecasts[f] = TRENDS.get(f).logValue(x, y, count, target);
    }
    forecasts[FORECASTERS - 1] =
        formulas
            .predict(List.of(target))
            .map(prediction -> Math.log(prediction.value()))
            .filter(Double::isFinite)
            .orElse(Trend.POWER_LAW.logValue(x, y, count, target));
    return forecasts;
  }

  /** Whether both describe the same points. */
  boolean sameAs(Track other) {
    return Arrays.equals(y, other.y) && Arrays.equals(x, other.x);
  }
}
