package weft.extrap;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * Spells numbers as Python does. Java's formatter rounds a number's shortest text, and Python its
 * exact value, so they differ in the last digit.
 */
final class PythonNumber {
  private static final int REPR_DIGITS = 16;

  private PythonNumber() {}

  /** {@code repr}: the shortest text that reads back as this number. */
  static String repr(double value) {
    return of(value, ' ', -1);
  }

  /** {@code .2E} */
  static String brief(double value) {
    return of(value, 'E', 2);
  }

  /**
   * @param type one of {@code eEfFgGn%}, or a blank for none
   * @param precision negative for none
   */
  static String of(double value, char type, int precision) {
    String sign = value < 0 || 1 / value < 0 ? "-" : "";
    String size = Double.isNaN(value) ? "nan" : "inf";
    double scaled = Math.abs(type == '%' ? 100 * value : value);
    if (Double.isFinite(scaled)) {
      size = finite(scaled, Character.toLowerCase(type), precision);
    }
    String text = sign + size + (type == '%' ? "%" : "");
    return Character.isUpperCase(type) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private static String finite(double size, char type, int precision) {
    BigDecimal exact = new BigDecimal(size);
    int digits = precision < 0 ? 6 : precision;
    return switch (type) {
      case 'e' -> scientific(round(exact, digits + 1), digits);
      case 'f', '%' -> exact.setScale(digits, RoundingMode.HALF_EVEN).toPlainString();
      case 'g', 'n' -> general(round(exact, Math.max(digits, 1)), Math.max(digits, 1));
      default -> {
        String text =
            precision < 0
                ? general(new BigDecimal(NumberOutput.toString(size, true)), REPR_DIGITS)
                : general(round(exact, Math.max(digits, 1)), Math.max(digits, 1) - 1);
        yield text.contains(".") || text.contains("e") ? text : text + ".0";
      }
    };
  }

  private static BigDecimal round(BigDecimal size, int digits) {
    return size.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  /** Plain from 0.0001 to below ten to the {@code limit}. */
  private static String general(BigDecimal rounded, int limit) {
    BigDecimal size = rounded.stripTrailingZeros();
    int exponent = exponent(size);
    return exponent >= -4 && exponent < limit
        ? size.toPlainString()
        : scientific(size, size.precision() - 1);
  }

  private static String scientific(BigDecimal size, int decimals) {
    int exponent = exponent(size);
    return size.scaleByPowerOfTen(-exponent).setScale(decimals).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  static int exponent(BigDecimal size) {
    return size.signum() == 0 ? 0 : size.precision() - size.scale() - 1;
  }
}
