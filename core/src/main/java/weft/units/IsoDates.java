package weft.units;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The fast path: {@code 2025-06-17T14:00:00}, perhaps with a fraction and an offset. */
final class IsoDates {
  private static final String SHAPE = "0000-00-00T00:00:00";

  private IsoDates() {}

  static boolean opensWithYear(String text) {
    return text.length() > 4 && text.charAt(4) == '-' && WrittenDate.endOfDigits(text, 0) == 4;
  }

  /** Null for any other form. */
  static @Nullable WrittenDate read(String text) {
    if (!hasShape(text, 0, SHAPE)) {
      return null;
    }
    int end = SHAPE.length();
    int nanos = 0;
    if (text.startsWith(".", end)) {
      end = WrittenDate.endOfDigits(text, end + 1);
      nanos = WrittenDate.nanosOf(text, SHAPE.length() + 1, end);
    }
    ZoneOffset offset = end == text.length() ? null : offset(text, end);
    if ((end < text.length() && offset == null) || pair(text, 11) > 23 || pair(text, 17) > 59) {
      return null;
    }
    int year = 100 * pair(text, 0) + pair(text, 2);
    return new WrittenDate(
        LocalDateTime.of(
            year,
            pair(text, 5),
            pair(text, 8),
            pair(text, 11),
            pair(text, 14),
            pair(text, 17),
            nanos),
        offset);
  }

  private static @Nullable ZoneOffset offset(String text, int at) {
    char sign = text.charAt(at);
    if (sign == 'Z' && at + 1 == text.length()) {
      return ZoneOffset.UTC;
    }
    if ((sign != '+' && sign != '-')
        || at + 6 != text.length()
        || !hasShape(text, at + 1, "00:00")) {
      return null;
    }
    int seconds = 3600 * pair(text, at + 1) + 60 * pair(text, at + 4);
    return ZoneOffset.ofTotalSeconds(sign == '+' ? seconds : -seconds);
  }

  /** In a shape, 0 stands for any digit, and T also for a blank. */
  private static boolean hasShape(String text, int from, String shape) {
    if (text.length() < from + shape.length()) {
      return false;
    }
    for (int at = 0; at < shape.length(); at++) {
      char is = text.charAt(from + at);
      char wanted = shape.charAt(at);
      if (wanted == '0' ? is < '0' || is > '9' : is != wanted && !(wanted == 'T' && is == ' ')) {
        return false;
      }
    }
    return true;
  }

  private static int pair(String text, int at) {
    return 10 * (text.charAt(at) - '0') + text.charAt(at + 1) - '0';
  }
}
