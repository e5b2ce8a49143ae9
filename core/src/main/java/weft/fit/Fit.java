package weft.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The best formula for a sample, and whether predictions may rest on it alone. */
final class Fit {
  /**
   * Without repetitions to vouch for it, a close fit of a few points is partly luck. This relative
   * margin, at twice the largest scale, restores the coverage in backtests on real series.
   */
  private static final double UNVOUCHED_MARGIN = 0.02;

  final Sample sample;
  final Posterior posterior;
  final Formula formula;
  final Optional<String> doubt;

  /** Whether the formula meets every repetition to the last digit. */
  final boolean exact;

  private final double precision;

  Fit(Sample sample) {
    List<Hypothesis> scored =
        sample.points.x.length == 1 ? LineSearch.search(sample) : new GridSearch(sample).search();
    this.sample = sample;
    this.posterior = new Posterior(sample, scored);
    Optional<Hypothesis> closed = ClosedForm.among(scored, sample);
    Hypothesis chosen = closed.orElse(posterior.best());
    double[] coefficients =
        closed.isPresent()
            ? ClosedForm.coefficients(chosen, sample)
            : Arrays.stream(chosen.solved().coefficients).map(c -> c * sample.unit()).toArray();
    this.formula =
        Product.formula(sample.points.parameters, chosen.form().products(), coefficients);
    this.exact = closed.isPresent() && ClosedForm.isCertain(chosen, sample);
    this.precision = ClosedForm.precision(chosen, sample);
    this.doubt = exact ? Optional.empty() : Doubts.about(formula, chosen, sample);
  }

  /** The formula's value, with an interval that allows for the other plausible formulas. */
  Prediction predict(List<Double> point) {
    double value = formula.at(point);
    if (!Double.isFinite(value)) {
      return whereUndefined(point);
    }
    if (exact) {
      double margin = precision * Math.abs(value);
      return new Prediction(value, value - margin, value + margin);
    }
    Prediction all = posterior.predict(point).orElseGet(() -> whereUndefined(point));
    double margin =
        posterior.best().misfit() < sample.noise() / 2
            ? 0
            : UNVOUCHED_MARGIN * sample.points.doublingsOutside(point) * Math.abs(value);
    return new Prediction(
        value, Math.min(all.low(), value) - margin, Math.max(all.high(), value) + margin);
  }

  /** At log2(0), for example, all that is known is the range of the measurements. */
  private Prediction whereUndefined(List<Double> point) {
    double[] y = sample.points.y;
    double reach = Points.max(sample.sizes);
    return new Prediction(
        y[sample.points.nearest(point)], Points.min(y) - reach, Points.max(y) + reach);
  }
}
