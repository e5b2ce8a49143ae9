package weft.source.csv;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import weft.units.Quantities;

/**
 * How a column writes numbers. A cell with a unit of time or size is read as seconds or bytes.
 *
 * @param decimalMark a point or a comma; the other one separates thousands
 */
record Numbers(char decimalMark) {
  static final Numbers POINT = new Numbers('.');
  static final Numbers COMMA = new Numbers(',');

  private static final int MAX_CHARS = 64;
  private static final String FIRST_CHARS = "0123456789.,-+\u2212";
  private static final Pattern SIZE_UNIT = Pattern.compile("(?i)([kmgt]i?)?b|(bytes?)");
  private static final Pattern TIME_UNIT =
      Pattern.compile(
          "(?i)(?:(m|n|u|\u00b5|\u03bc|milli|nano)|(micro))?s(?:ec(?:ond)?s?)?|(min)(?:ute)?s?|h(?:(?:ou)?rs?)?");
  private static final Pattern NUMBER =
      Pattern.compile(
          "([-+\u2212]?)([.,]?\\d(?:\\d|[.,'\u2019_ \u00a0\u2009\u202f](?=\\d))*+\\.?)"
              + "([eE][-+]?\\d+)?\\h*([\\p{L}%]*)");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d+)-)?(\\d+):([0-5]\\d):([0-5]\\d(?:[.,]\\d+)?)");
  private static final Pattern UNGROUPED = Pattern.compile("\\d*(\\.\\d*)?");
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}(\\D\\d{2,3})*[^\\d.]\\d{3}(\\.\\d*)?");

  static boolean looksNumeric(String cell) {
    return !Double.isNaN(POINT.parse(cell)) || !Double.isNaN(COMMA.parse(cell));
  }

  /** Whether the cell means another number with the other mark, as {@code 1,234} does. */
  static boolean isAmbiguous(String cell) {
    double point = POINT.parse(cell);
    double comma = COMMA.parse(cell);
    return !Double.isNaN(point) && !Double.isNaN(comma) && point != comma;
  }

  /** The style that most of the cells which can be read in only one way have. */
  static Optional<Numbers> shownBy(Collection<String> cells) {
    long lead = 0;
    for (String cell : cells) {
      lead += Boolean.compare(Double.isNaN(COMMA.parse(cell)), Double.isNaN(POINT.parse(cell)));
    }
    return lead == 0 ? Optional.empty() : Optional.of(lead > 0 ? POINT : COMMA);
  }

  /** NaN for a cell that is no number in this style. */
  double parse(String cell) {
    if (cell.isEmpty() || cell.length() > MAX_CHARS || FIRST_CHARS.indexOf(cell.charAt(0)) < 0) {
      return Double.NaN;
    }
    Matcher number = NUMBER.matcher(cell);
    if (!number.matches()) {
      return seconds(CLOCK.matcher(cell));
    }
    String digits =
        decimalMark == '.'
            ? number.group(2)
            : StringUtils.replaceChars(number.group(2), ".,", ",.");
    if (!UNGROUPED.matcher(digits).matches()) {
      if (!GROUPED.matcher(digits).matches() || StringUtils.countMatches(digits, '.') > 1) {
        return Double.NaN;
      }
      digits = digits.replaceAll("[^\\d.]", "");
    }
    double size = Double.parseDouble(number.group(3) == null ? digits : digits + number.group(3));
    String unit = number.group(4);
    double sign = List.of("", "+").contains(number.group(1)) ? 1 : -1;
    return sign * size * (unit.isEmpty() || unit.equals("%") ? 1 : factor(unit));
  }

  /** Slurm's {@code [days-]hours:minutes:seconds}. */
  private static double seconds(Matcher clock) {
    if (!clock.matches()) {
      return Double.NaN;
    }
    double days = clock.group(1) == null ? 0 : Double.parseDouble(clock.group(1));
    double hours = 24 * days + Double.parseDouble(clock.group(2));
    double minutes = 60 * hours + Double.parseDouble(clock.group(3));
    return 60 * minutes + Double.parseDouble(clock.group(4).replace(',', '.'));
  }

  /** A unit in seconds or bytes; NaN for others, and for k and m, which have several meanings. */
  static double factor(String unit) {
    Matcher size = SIZE_UNIT.matcher(unit);
    if (!size.matches()) {
      return seconds(unit);
    }
    return size.group(2) != null ? 1 : (double) Quantities.bytes("1" + unit);
  }

  /** NaN for a unit that is not one of time. */
  static double seconds(String unit) {
    Matcher time = TIME_UNIT.matcher(unit);
    if (!time.matches()) {
      return Double.NaN;
    }
    String symbol = time.group(3) != null ? "min" : unit.substring(0, 1);
    if (time.group(1) != null || time.group(2) != null) {
      symbol = time.group(2) != null ? "us" : symbol + "s";
    }
    return Quantities.nanoseconds("1" + symbol) / 1e9;
  }
}
