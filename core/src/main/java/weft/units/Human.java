package weft.units;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes quantities for people: three significant digits and a fitting unit. */
public final class Human {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Human() {}

  public static String seconds(double seconds) {
    if (seconds == 0) {
      return "0 s";
    }
    return scaled(seconds * 1e9, 1000, " ns", " us", " ms", " s");
  }

  /** As {@link #seconds}, and on into minutes, hours and days. */
  public static String duration(double seconds) {
    if (seconds < 120) {
      return seconds(seconds);
    }
    return seconds < 48 * 3600
        ? scaled(seconds / 60, 60, " min", " h")
        : scaled(seconds / 86_400, 1, " days");
  }

  public static String bytes(double bytes) {
    return scaled(bytes, 1024, " B", " KiB", " MiB", " GiB", " TiB", " PiB");
  }

  public static String bytesPerSecond(double rate) {
    return scaled(rate, 1000, " B/s", " kB/s", " MB/s", " GB/s", " TB/s");
  }

  /** A measured amount of anything else: 12.3k, 4.56M. */
  public static String number(double value) {
    return scaled(value, 1000, "", "k", "M", "G", "T", "P");
  }

  /** An exact count: 1,234,567. */
  public static String count(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** A count with its regular noun: "1 rank", "2 ranks". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A fraction, as a percentage. */
  public static String share(double fraction) {
    return fraction > 0 && fraction < 0.0005
        ? "<0.1%"
        : String.format(Locale.ROOT, "%.1f%%", 100 * fraction);
  }

  private static String scaled(double value, int step, String... units) {
    if (!Double.isFinite(value)) {
      return String.valueOf(value);
    }
    int unit = 0;
    double scaled = value;
    while (Math.abs(scaled) >= step - 0.5 && unit < units.length - 1) {
      scaled /= step;
      unit++;
    }
    if (Math.abs(scaled) >= 100) {
      return Math.round(scaled) + units[unit];
    }
    return BigDecimal.valueOf(scaled).round(THREE_DIGITS).stripTrailingZeros().toPlainString()
        + units[unit];
  }
}
