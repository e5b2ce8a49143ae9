package weft.units;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers with units, in any letter case: {@code 100ms}, {@code 1.5 GiB}. */
public final class Quantities {
  private static final Pattern QUANTITY =
      Pattern.compile("(\\d{1,40}+(?:\\.\\d{0,40})?|\\.\\d{1,40})(e[+-]?\\d{1,2})?\\s*(\\p{L}*)");

  private static final Map<String, Long> NANOSECONDS =
      Map.ofEntries(
          Map.entry("ns", 1L),
          Map.entry("us", 1_000L),
          Map.entry("µs", 1_000L),
          Map.entry("μs", 1_000L),
          Map.entry("ms", 1_000_000L),
          Map.entry("", 1_000_000_000L),
          Map.entry("s", 1_000_000_000L),
          Map.entry("min", 60_000_000_000L),
          Map.entry("m", 60_000_000_000L),
          Map.entry("h", 3_600_000_000_000L),
          Map.entry("d", 86_400_000_000_000L));

  private static final Map<String, Long> BYTES =
      Map.ofEntries(
          Map.entry("", 1L),
          Map.entry("b", 1L),
          Map.entry("kb", 1_000L),
          Map.entry("mb", 1_000_000L),
          Map.entry("gb", 1_000_000_000L),
          Map.entry("tb", 1_000_000_000_000L),
          Map.entry("k", 1L << 10),
          Map.entry("m", 1L << 20),
          Map.entry("g", 1L << 30),
          Map.entry("t", 1L << 40),
          Map.entry("kib", 1L << 10),
          Map.entry("mib", 1L << 20),
          Map.entry("gib", 1L << 30),
          Map.entry("tib", 1L << 40));

  private Quantities() {}

  /**
   * A duration; a bare number is seconds.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static long nanoseconds(String text) {
    return parse(text, NANOSECONDS, "a time such as 100ms, 2.5s or 10min");
  }

  /**
   * A size; a bare number is bytes, and {@code K}, {@code M} and {@code G} are powers of two.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static long bytes(String text) {
    return parse(text, BYTES, "a size such as 512KiB or 2GB");
  }

  private static long parse(String text, Map<String, Long> units, String expected) {
    Matcher match = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
    Long unit = match.matches() ? units.get(match.group(3)) : null;
    if (unit == null) {
      throw new IllegalArgumentException("'" + text + "' is not " + expected);
    }
    String exponent = match.group(2) == null ? "" : match.group(2);
    try {
      return new BigDecimal(match.group(1) + exponent)
          .multiply(BigDecimal.valueOf(unit))
          .setScale(0, RoundingMode.HALF_UP)
          .longValueExact();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("'" + text + "' is too large", e);
    }
  }
}
