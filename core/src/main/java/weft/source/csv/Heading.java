package weft.source.csv;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A column's heading, taken apart: {@code Run time (ms)} has the name {@code Run time}.
 *
 * @param unit empty if there is none
 */
record Heading(String name, String unit) {
  private static final Pattern WITH_UNIT =
      Pattern.compile("(.{1,200}?)(?: ?[(\\[](?:in )?([^()\\[\\]]*)[)\\]]| in (\\S+))");
  private static final Pattern UNIT = Pattern.compile("[(\\[].*[)\\]]|[#%-]|count|\\p{L}+/s");

  /** {@code below} is the cell in a row of units, or empty. */
  static Heading of(String cell, String below) {
    String text = StringUtils.normalizeSpace(StringUtils.stripStart(cell, "#"));
    Matcher parts = WITH_UNIT.matcher(text);
    if (parts.matches() && (parts.group(3) == null || isUnit(parts.group(3)))) {
      return new Heading(parts.group(1), parts.group(parts.group(3) == null ? 2 : 3).strip());
    }
    return new Heading(text, StringUtils.strip(below, "()[] "));
  }

  static boolean isUnit(String text) {
    return UNIT.matcher(text).matches() || !Double.isNaN(Numbers.factor(text));
  }

  /** For comparing names: {@code Run time}, {@code run-time} and {@code runTime} are alike. */
  String key() {
    return name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]+", "_");
  }
}
