package weft.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The hypotheses that a sample leaves plausible, and what they predict together. */
final class Posterior {
  private static final double LEAST_LOG_SHARE = Math.log(0.002);
  private static final int MOST_HYPOTHESES = 32;

  /** A logistic curve with this slope is within 0.01 of the normal distribution function. */
  private static final double LOGISTIC_SLOPE = 1.702;

  private static final int BISECTIONS = 18;

  private final Sample sample;

  /** The likeliest first. */
  private final List<Hypothesis> hypotheses;

  private record Component(double weight, double centre, double spread) {}

  Posterior(Sample sample, List<Hypothesis> scored) {
    double peak = scored.stream().mapToDouble(Hypothesis::logEvidence).max().orElseThrow();
    this.sample = sample;
    this.hypotheses =
        scored.stream()
            .filter(hypothesis -> hypothesis.logEvidence() - peak > LEAST_LOG_SHARE)
            .sorted(Comparator.comparingDouble(Hypothesis::logEvidence).reversed())
            .limit(MOST_HYPOTHESES)
            .toList();
  }

  Hypothesis best() {
    return hypotheses.get(0);
  }

  /** The evidence for all forms together. */
  double logEvidence() {
    return best().logEvidence() + Math.log(hypotheses.stream().mapToDouble(this::weight).sum());
  }

  private double weight(Hypothesis hypothesis) {
    return Math.exp(hypothesis.logEvidence() - best().logEvidence());
  }

  /**
   * The median and the 5% and 95% points of all hypotheses' predictions. Positive data are mixed on
   * a logarithmic scale, without the hypotheses that are not positive at the point.
   */
  Optional<Prediction> predict(List<Double> point) {
    boolean positive = Points.min(sample.points.y) > 0;
    double leastSize = positive ? 0 : Points.min(sample.sizes) / sample.unit();
    List<Component> mixture = new ArrayList<>();
    for (Hypothesis hypothesis : hypotheses) {
      double[] row = hypothesis.form().row(point);
      double value = LeastSquares.dot(row, hypothesis.solved().coefficients);
      double size = Math.max(Math.abs(value), leastSize);
      double spread =
          hypothesis.scatter() * Math.sqrt(size * size + hypothesis.solved().leverage(row));
      double centre = positive ? Math.log(value) : value;
      if (Double.isFinite(centre) && Double.isFinite(spread)) {
        mixture.add(
            new Component(
                weight(hypothesis), centre, positive ? Math.log1p(spread / value) : spread));
      }
    }
    return mixture.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Prediction(
                quantile(mixture, 0.5, positive),
                quantile(mixture, 0.05, positive),
                quantile(mixture, 0.95, positive)));
  }

  private double quantile(List<Component> mixture, double probability, boolean logarithmic) {
    double deviations = Math.log(probability / (1 - probability)) / LOGISTIC_SLOPE;
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (Component component : mixture) {
      low = Math.min(low, component.centre() + deviations * component.spread());
      high = Math.max(high, component.centre() + deviations * component.spread());
    }
    for (int step = 0; step < BISECTIONS && low < high; step++) {
      double middle = (low + high) / 2;
      double excess = 0;
      for (Component component : mixture) {
        double z = (middle - component.centre()) / component.spread();
        excess += component.weight() * (1 / (1 + Math.exp(-LOGISTIC_SLOPE * z)) - probability);
      }
      if (excess < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return sample.unit() * (logarithmic ? Math.exp((low + high) / 2) : (low + high) / 2);
  }
}
