package weft.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A constant plus terms: the performance model normal form. A constant model has no terms.
 *
 * @param parameters all parameters of the series, in the order of a point's coordinates
 */
public record Formula(List<String> parameters, double constant, List<Term> terms) {
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  /** A double holds every whole number below this, so one that is whole was meant to be. */
  private static final double LARGEST_EXACT = 1e15;

  public Formula {
    parameters = List.copyOf(parameters);
    terms = List.copyOf(terms);
  }

  /** The bare formula's value. Unlike a prediction, it may be negative or undefined. */
  public double at(List<Double> point) {
    double sum = constant;
    for (Term term : terms) {
      double product = term.coefficient();
      for (Factor factor : term.factors()) {
        product *= factor.at(point.get(parameters.indexOf(factor.parameter())));
      }
      sum += product;
    }
    return sum;
  }

  /** For example {@code 327680 * p} or {@code 1.25 + 0.0031 * p^(3/2) * log2(n)}. */
  public String text() {
    StringBuilder text = new StringBuilder();
    if (constant != 0 || terms.isEmpty()) {
      text.append(number(constant));
    }
    for (Term term : terms) {
      boolean negative = term.coefficient() < 0;
      if (text.isEmpty()) {
        text.append(negative ? "-" : "");
      } else {
        text.append(negative ? " - " : " + ");
      }
      String size = number(Math.abs(term.coefficient()));
      text.append(size.equals("1") ? "" : size + " * ");
      text.append(term.factors().stream().map(Factor::text).collect(Collectors.joining(" * ")));
    }
    return text.toString();
  }

  /** Whole numbers in full, others to four digits. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    if (value == Math.rint(value) && Math.abs(value) < LARGEST_EXACT) {
      return Long.toString((long) value);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(SHOWN_DIGITS).stripTrailingZeros();
    return Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6
        ? rounded.toPlainString()
        : rounded.toString().replace("E+", "e").replace('E', 'e');
  }
}
