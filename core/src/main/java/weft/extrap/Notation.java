package weft.extrap;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import weft.fit.Factor;
import weft.fit.Formula;
import weft.fit.Term;

/** Extra-P's three ways to write a formula. */
enum Notation {
  PLAIN(" + ", " * ", "%s^(%s)", "log2(%s)^(%s)"),
  PYTHON("+", "*", "%s**(%s)", "log2(%s)**(%s)"),
  LATEX("+", "\\cdot ", "%s^{%s}", "\\log_2{%s}^{%s}");

  private static final MathContext LATEX_DIGITS = new MathContext(10);

  private final String plus;
  private final String times;
  private final String power;
  private final String logarithm;

  Notation(String plus, String times, String power, String logarithm) {
    this.plus = plus;
    this.times = times;
    this.power = power;
    this.logarithm = logarithm;
  }

  String of(Formula formula) {
    if (formula.terms().isEmpty()) {
      return PythonNumber.repr(formula.constant());
    }
    List<String> terms = new ArrayList<>();
    if (formula.constant() != 0 || this == LATEX) {
      terms.add(number(formula.constant()));
    }
    formula.terms().forEach(term -> terms.add(of(term)));
    String sum = String.join(plus, terms);
    return switch (this) {
      case PLAIN -> sum;
      case PYTHON -> sum.replace("+-", "-");
      case LATEX -> "$" + sum.replace("+-", "-") + "$";
    };
  }

  private String of(Term term) {
    List<String> factors = new ArrayList<>();
    if (term.coefficient() != 1 || this == LATEX) {
      factors.add(number(term.coefficient()));
    }
    for (Factor factor : term.factors()) {
      if (factor.power().numerator() != 0) {
        factors.add(power.formatted(factor.parameter(), factor.power()));
      }
      if (factor.log() != 0) {
        factors.add(logarithm.formatted(factor.parameter(), factor.log()));
      }
    }
    return String.join(times, factors);
  }

  private String number(double value) {
    if (this != LATEX || !Double.isFinite(value)) {
      return PythonNumber.repr(value);
    }
    BigDecimal size = new BigDecimal(value).round(LATEX_DIGITS);
    int exponent = PythonNumber.exponent(size);
    double significand = size.scaleByPowerOfTen(-exponent).doubleValue();
    String digits = PythonNumber.of(significand, 'f', 3);
    // Matplotlib, which writes these for Extra-P, has a true minus sign in the exponent.
    String scale = "10^{" + Integer.toString(exponent).replace('-', '\u2212') + "}";
    if (exponent == 0) {
      return digits;
    }
    return significand == 1 ? scale : digits + "\\times" + scale;
  }
}
