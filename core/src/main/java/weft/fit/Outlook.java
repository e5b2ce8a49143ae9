package weft.fit;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Extrapolates one track with weighted forecasters. */
final class Outlook {
  /** The forecast is the mean of this middle share of the weighted forecasters. */
  private static final double MIDDLE = 0.3;

  /** The 90% margin as a multiple of the mean backtest error, as for a normal distribution. */
  private static final double ERRORS_PER_MARGIN = 2;

  /** Errors grow with this power of the steps: between independent ones (0.5) and a bias (1). */
  private static final double DRIFT = 0.75;

  private static final double LEAST_MARGIN = 0.02;

  /** One doubling, in the logarithm. */
  private static final double FADING = Math.log(2);

  private final Track track;
  private final double[] weights;

  /** The expected absolute error of one step, in the logarithm. */
  private final double stepError;

  /** A forecast and its 90% margin, both in the natural logarithm of the value. */
  record LogForecast(double value, double margin) {}

  Outlook(Track track, double[] weights, double stepError) {
    this.track = track;
    this.weights = weights;
    this.stepError = stepError;
  }

  LogForecast at(double target) {
    double steps = track.steps(target);
    double[] forecasts = track.forecasts(target);
    double value = middle(forecasts, weights) - fadedGrowth(target, forecasts);
    double disagreement = 0;
    for (int f = 0; f < forecasts.length; f++) {
      disagreement += weights[f] * Math.abs(forecasts[f] - value);
    }
    double error = stepError * Math.pow(steps, steps < 1 ? 0.5 : DRIFT);
    return new LogForecast(value, ERRORS_PER_MARGIN * error + disagreement + LEAST_MARGIN);
  }

  /**
   * Growth or fall that is steeper than linear, with no formula behind it, seldom lasts. Past the
   * first doubling, the excess fades over the next few. In the logarithm, this is what is lost.
   */
  private double fadedGrowth(double target, double[] forecasts) {
    double trusted = 2 * track.end();
    if (target <= trusted) {
      return 0;
    }
    double distance = Math.log(target / trusted);
    double change = middle(forecasts, weights) - middle(track.forecasts(trusted), weights);
    double excess = Math.copySign(Math.max(0, Math.abs(change / distance) - 1), change);
    return excess * (distance + FADING * Math.expm1(-distance / FADING));
  }

  /** As robust as a weighted median, but it moves smoothly with the weights. */
  private static double middle(double[] values, double[] weights) {
    List<Integer> ascending =
        IntStream.range(0, values.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> values[i]))
            .toList();
    double below = 0;
    double sum = 0;
    for (int i : ascending) {
      double overlap =
          Math.min(below + weights[i], 0.5 + MIDDLE / 2) - Math.max(below, 0.5 - MIDDLE / 2);
      sum += Math.max(0, overlap) * values[i];
      below += weights[i];
    }
    return sum / MIDDLE;
  }
}
