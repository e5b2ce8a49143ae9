package weft.fit;

/** {@code parameter^power * log2(parameter)^log}. */
public record Factor(String parameter, Fraction power, int log) {
  public double at(double coordinate) {
    return new Shape(power, log).at(coordinate);
  }

  /** For example {@code p}, {@code p^(3/2) * log2(p)} or {@code log2(p)^2}. */
  public String text() {
    String polynomial = raised(parameter, power);
    String logarithm = raised("log2(" + parameter + ")", new Fraction(log, 1));
    if (log == 0) {
      return polynomial;
    }
    return power.numerator() == 0 ? logarithm : polynomial + " * " + logarithm;
  }

  private static String raised(String base, Fraction exponent) {
    if (exponent.denominator() > 1 || exponent.numerator() < 0) {
      return base + "^(" + exponent + ")";
    }
    return exponent.numerator() == 1 ? base : base + "^" + exponent;
  }
}
