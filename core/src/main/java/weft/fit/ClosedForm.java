package weft.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the formula that exact values, such as byte counts, follow to the last digit. */
final class ClosedForm {
  /** Relative residuals of arithmetic in doubles. */
  private static final double ROUNDING = 1e-14;

  /** Relative residuals of values that were written out with ten digits. */
  private static final double PRINTING = 1e-9;

  private ClosedForm() {}

  /** Prefers the closer match, so that a header of a few bytes shows beside terabytes. */
  static Optional<Hypothesis> among(List<Hypothesis> scored, Sample sample) {
    return scored.stream()
        .filter(hypothesis -> matches(hypothesis, sample))
        .min(
            Comparator.<Hypothesis, Boolean>comparing(h -> residual(h, sample) > ROUNDING)
                .thenComparingInt(h -> h.form().size())
                .thenComparingDouble(h -> -h.form().logPrior())
                .thenComparingLong(ClosedForm::logarithms));
  }

  /** Breaks ties: at 2 and 4, for example, p and log2(p) are in proportion. */
  private static long logarithms(Hypothesis hypothesis) {
    return hypothesis.form().products().stream()
        .flatMap(product -> product.parts().stream())
        .filter(part -> part.shape().log() != 0)
        .count();
  }

  /** Short numbers can meet one of the many two-term forms by chance, given one point to spare. */
  static boolean matches(Hypothesis hypothesis, Sample sample) {
    return residual(hypothesis, sample) < PRINTING
        && spare(hypothesis, sample) >= Math.min(2, Math.max(1, terms(hypothesis.form())));
  }

  /** Whether a match leaves no doubt: it has two points to spare, or one and counts something. */
  static boolean isCertain(Hypothesis match, Sample sample) {
    boolean counts = Arrays.stream(sample.points.y).allMatch(value -> value == Math.rint(value));
    return sample.noise() == 0 && sample.size() > 2 && (counts || spare(match, sample) > 1);
  }

  private static int spare(Hypothesis hypothesis, Sample sample) {
    return sample.size() - hypothesis.form().size();
  }

  private static int terms(Form form) {
    return form.size() - (form.products().contains(Product.ONE) ? 1 : 0);
  }

  /** The interval that the values' own last digits leave, relative to a prediction. */
  static double precision(Hypothesis hypothesis, Sample sample) {
    return residual(hypothesis, sample) > ROUNDING ? 10 * PRINTING : 0;
  }

  private static double residual(Hypothesis hypothesis, Sample sample) {
    return Math.sqrt(hypothesis.solved().residualSquares / sample.size());
  }

  /** The coefficients without rounding residue, in the values' unit. */
  static double[] coefficients(Hypothesis hypothesis, Sample sample) {
    double slack = 20 * Math.max(residual(hypothesis, sample), Math.ulp(1.0));
    double[] coefficients = new double[hypothesis.form().size()];
    for (int j = 0; j < coefficients.length; j++) {
      coefficients[j] =
          shortest(
              hypothesis.solved().coefficients[j] * sample.unit(),
              slack * hypothesis.solved().standardError(j) * sample.unit());
    }
    return coefficients;
  }

  /** A whole number within the tolerance, or a decimal too short to be there by chance. */
  private static double shortest(double value, double tolerance) {
    if (!Double.isFinite(value)) {
      return value;
    }
    if (Math.abs(value) >= 0.5 && Math.abs(Math.rint(value) - value) <= tolerance) {
      return Math.rint(value);
    }
    double knownDigits = Math.min(15, Math.log10(Math.abs(value) / tolerance));
    for (int digits = 1; digits < knownDigits - 1; digits++) {
      double rounded = new BigDecimal(value).round(new MathContext(digits)).doubleValue();
      if (Math.abs(rounded - value) <= tolerance) {
        return rounded;
      }
    }
    return value;
  }
}
