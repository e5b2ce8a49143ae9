package weft.cli.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells the value of a {@link Field}. */
final class Values {
  private Values() {}

  /** Numbers are written in full, never with an exponent; lists and maps as JSON. */
  static String text(@Nullable Object value) {
    if (value instanceof BigDecimal exact) {
      return exact.toPlainString();
    }
    if ((value instanceof Double || value instanceof Float) && isFinite(value)) {
      return plain(value.toString());
    }
    if (value instanceof List || value instanceof Map) {
      return json(value);
    }
    return value == null ? "" : value.toString();
  }

  /** JSON has no infinity and no NaN, so they become null. */
  static String json(@Nullable Object value) {
    if (value == null || (value instanceof Number && !isFinite(value))) {
      return "null";
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Values::json).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> json(text(entry.getKey())) + ": " + json(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof Number || value instanceof Boolean || value instanceof JsonObject) {
      return text(value);
    }
    String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(text(value)));
    // The terminal's escapes are JSON's too, and cover the control characters that JSON allows.
    return '"' + TerminalText.plain(quoted) + '"';
  }

  /** Most numbers need no rewriting, and a result may hold millions. */
  private static String plain(String decimal) {
    return decimal.endsWith(".0") || decimal.indexOf('E') >= 0
        ? new BigDecimal(decimal).stripTrailingZeros().toPlainString()
        : decimal;
  }

  private static boolean isFinite(Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue());
  }
}
