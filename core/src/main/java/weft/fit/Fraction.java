package weft.fit;

import org.hipparchus.util.ArithmeticUtils;

/** An exact exponent, kept in lowest terms with a positive denominator. */
public record Fraction(int numerator, int denominator) {
  public static final Fraction ZERO = new Fraction(0, 1);

  public Fraction {
    if (denominator == 0) {
      throw new IllegalArgumentException("a fraction's denominator cannot be 0");
    }
    int divisor = ArithmeticUtils.gcd(numerator, denominator) * Integer.signum(denominator);
    numerator /= divisor;
    denominator /= divisor;
  }

  /** Reads what {@link #toString} writes. */
  public static Fraction parse(String text) {
    int slash = text.indexOf('/');
    return slash < 0
        ? new Fraction(Integer.parseInt(text), 1)
        : new Fraction(
            Integer.parseInt(text.substring(0, slash)),
            Integer.parseInt(text.substring(slash + 1)));
  }

  public double value() {
    return (double) numerator / denominator;
  }

  /** For example {@code 1}, {@code 3/2} or {@code -1/2}. */
  @Override
  public String toString() {
    return denominator == 1 ? Integer.toString(numerator) : numerator + "/" + denominator;
  }
}
