package weft.exposure;

import java.util.Locale;

/** An estimate of which 1 means "no different", with its 95% interval. */
public record Ratio(double value, double low, double high) {
  /** The standard errors to either side of a 95% interval. */
  static final double Z_95 = 1.96;

  /** Cut off at zero. */
  static Ratio around(double value, double standardError) {
    double half = Z_95 * standardError;
    return new Ratio(Math.max(0, value), Math.max(0, value - half), Math.max(0, value + half));
  }

  /** As in {@code 1.25 (1.10 to 1.42)}. */
  public String text() {
    return text(value) + " (" + text(low) + " to " + text(high) + ")";
  }

  public static String text(double ratio) {
    return String.format(Locale.ROOT, ratio < 10 ? "%.2f" : ratio < 100 ? "%.1f" : "%.0f", ratio);
  }
}
