package weft.units;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads data rates. Unlike in a size, the case of the B matters: links are sold by the bit. */
public final class Rates {
  private static final int LONGEST_QUOTE = 60;
  private static final Pattern RATE =
      Pattern.compile(
          "([\\d.][\\d.eE+-]*) ?(?:([kKmMgGtT]?[iI]?)(B|b|(?i:bits?))(?i:/s|/sec|ps))?");

  private Rates() {}

  /**
   * A bare number is bytes per second.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static double bytesPerSecond(String text) {
    Matcher match = RATE.matcher(text);
    if (!match.matches()) {
      String shown =
          text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
      throw new IllegalArgumentException("'" + shown + "' is not a rate such as 2GB/s or 100Gb/s");
    }
    String prefix = match.group(2) == null ? "" : match.group(2);
    String unit = match.group(3) == null ? "B" : match.group(3);
    if (unit.equals("b") && prefix.matches("[mgt]i?")) {
      String amount = match.group(1) + prefix.toUpperCase(Locale.ROOT).replace('I', 'i');
      throw new IllegalArgumentException(
          "'%s' may be bytes or bits; write %sB/s or %sbit/s".formatted(text, amount, amount));
    }
    return Quantities.bytes(match.group(1) + prefix + "B") / (unit.equals("B") ? 1.0 : 8.0);
  }
}
