package weft.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Decides whether a formula fits well, and says why if it does not. */
final class Doubts {
  /** A relative misfit below this is harmless, whatever its cause. */
  private static final double SMALL_MISFIT = 0.02;

  /** Means that are less certain than this would agree with almost any formula. */
  private static final double MOST_NOISE = 0.06;

  /** From this many spare points on, the residuals show whether they are noise or a pattern. */
  private static final int ENOUGH_TO_SEE_PATTERNS = 10;

  private static final double MOST_PATTERNLESS_SCATTER = 0.15;
  private static final double MOST_CORRELATION = 0.25;

  /** How many times the largest scale a formula for costs must stay positive. */
  private static final double LOOK_AHEAD = 16;

  private Doubts() {}

  static Optional<String> about(Formula formula, Hypothesis hypothesis, Sample sample) {
    int spare = sample.size() - hypothesis.form().size();
    if (sample.size() < 3 || spare < (sample.noise() > 0 ? 1 : 2)) {
      return Optional.of("too few points to test a formula");
    }
    if (Points.min(sample.points.y) >= 0 && turnsNegative(formula, sample.points)) {
      return Optional.of("the best formula turns negative at larger scales");
    }
    double[] residuals = new double[sample.size()];
    Arrays.setAll(
        residuals,
        i -> (formula.at(sample.points.point(i)) - sample.points.y[i]) / sample.sizes[i]);
    if (spare >= ENOUGH_TO_SEE_PATTERNS
        && hypothesis.scatter() < MOST_PATTERNLESS_SCATTER
        && patternless(residuals, sample.points)) {
      return Optional.empty();
    }
    if (hypothesis.misfit() > Math.max(SMALL_MISFIT, sample.noise() * 0.75)) {
      double worst = Math.max(Points.max(residuals), -Points.min(residuals));
      return Optional.of(
          worst < SMALL_MISFIT
              ? "too few points to tell a close fit from luck"
              : "the best formula misses a point by " + percent(worst));
    }
    return sample.noise() > MOST_NOISE
        ? Optional.of("the repetitions leave each point uncertain by " + percent(sample.noise()))
        : Optional.empty();
  }

  private static boolean turnsNegative(Formula formula, Points points) {
    for (int p = 0; p < points.x.length; p++) {
      List<Double> far = points.point(points.size() - 1);
      far.set(p, LOOK_AHEAD * Points.max(points.x[p]));
      if (formula.at(far) < 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether neighbours' residuals are unrelated along every parameter. */
  private static boolean patternless(double[] residuals, Points points) {
    double variance = LeastSquares.dot(residuals, residuals) / residuals.length;
    for (int p = 0; p < points.x.length; p++) {
      double products = 0;
      int pairs = 0;
      for (int[] line : points.lines(p)) {
        for (int i = 1; i < line.length; i++) {
          products += residuals[line[i - 1]] * residuals[line[i]];
          pairs++;
        }
      }
      if (products > MOST_CORRELATION * variance * pairs) {
        return false;
      }
    }
    return true;
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.0f%%", 100 * share);
  }
}
