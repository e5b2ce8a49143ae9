package weft.simulate;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.sim.Task;
import weft.units.Quantities;

/** Reads data rates. Unlike in a size, the case of the B matters: links are sold by the bit. */
final class Rates {
  private static final Pattern RATE =
      Pattern.compile(
          "([\\d.][\\d.eE+-]*) ?(?:([kKmMgGtT]?[iI]?)(B|b|(?i:bits?))(?i:/s|/sec|ps))?");

  private Rates() {}

  /**
   * A bare number is bytes per second.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static double bytesPerSecond(String text) {
    if (text.equalsIgnoreCase("unlimited")) {
      return Task.UNLIMITED;
    }
    Matcher match = RATE.matcher(text);
    if (!match.matches()) {
      throw new IllegalArgumentException(
          Spelling.quoted(text) + " is not a rate such as 2GB/s or 100Gb/s");
    }
    String prefix = match.group(2) == null ? "" : match.group(2);
    String unit = match.group(3) == null ? "B" : match.group(3);
    if (unit.equals("b") && prefix.matches("[mgt]i?")) {
      String amount = match.group(1) + prefix.toUpperCase(Locale.ROOT).replace('I', 'i');
      throw new IllegalArgumentException(
          "'%s' may be bytes or bits; write %sB/s or %sbit/s".formatted(text, amount, amount));
    }
    double rate = Quantities.bytes(match.group(1) + prefix + "B") / (unit.equals("B") ? 1.0 : 8.0);
    if (rate < 1) {
      throw new IllegalArgumentException("a rate is at least 1B/s; leave it out for no limit");
    }
    return rate;
  }
}
