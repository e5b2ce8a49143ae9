package weft.extrap;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What follows the colon in Python's {@code {rss:>10.2e}}. */
final class FormatSpec {
  private static final Pattern SPEC =
      Pattern.compile(
          "(?:(?<fill>.)?(?<align>[<>=^]))?(?<sign>[-+ ])?(?<zero>0)?(?<width>\\d{1,4})?"
              + "(?<group>[,_])?(?:\\.(?<precision>\\d{1,3}))?(?<type>[eEfFgGns%])?");

  private final String fill;
  private final String align;
  private final String sign;
  private final String group;
  private final int width;
  private final int precision;
  private final char type;

  /**
   * @throws IllegalArgumentException with a message for the user
   */
  FormatSpec(String text) {
    Matcher spec = SPEC.matcher(text);
    if (!spec.matches()) {
      throw new IllegalArgumentException("'" + text + "' is no format such as .2e or >10.3f");
    }
    boolean zero = spec.group("zero") != null;
    fill = part(spec, "fill", zero ? "0" : " ");
    align = part(spec, "align", zero ? "=" : "");
    sign = part(spec, "sign", "").replace("-", "");
    group = part(spec, "group", "");
    width = Integer.parseInt(part(spec, "width", "0"));
    precision = Integer.parseInt(part(spec, "precision", "-1"));
    type = part(spec, "type", " ").charAt(0);
  }

  private static String part(Matcher spec, String name, String absent) {
    return spec.group(name) == null ? absent : spec.group(name);
  }

  String of(double value) {
    return signed(PythonNumber.of(value, type, precision));
  }

  /** For what Extra-P holds as an integer, which prints without a point unless asked to. */
  String ofWhole(long value) {
    return type == ' ' && precision < 0 ? signed(Long.toString(value)) : of((double) value);
  }

  String of(String text) {
    return pad("", precision < 0 ? text : StringUtils.left(text, precision), "<");
  }

  private String signed(String number) {
    boolean negative = number.startsWith("-");
    StringBuilder size = new StringBuilder(number.substring(negative ? 1 : 0));
    int digits = StringUtils.indexOfAnyBut(size + ".", "0123456789");
    for (int at = digits - 3; at > 0; at -= 3) {
      size.insert(at, group);
    }
    return pad(negative ? "-" : sign, size.toString(), ">");
  }

  private String pad(String prefix, String text, String usualAlign) {
    int room = Math.max(width - prefix.length() - text.length(), 0);
    return switch (align.isEmpty() ? usualAlign : align) {
      case "<" -> prefix + text + fill.repeat(room);
      case "^" -> fill.repeat(room / 2) + prefix + text + fill.repeat(room - room / 2);
      case "=" -> prefix + fill.repeat(room) + text;
      default -> fill.repeat(room) + prefix + text;
    };
  }
}
