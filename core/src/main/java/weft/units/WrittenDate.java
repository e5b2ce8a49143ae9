package weft.units;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What the text of a date says; the zone is null if it names none. */
record WrittenDate(LocalDateTime local, @Nullable ZoneId zone) {
  private static final int NANO_DIGITS = 9;

  /** The digits after a decimal mark, as nanoseconds. */
  static int nanosOf(String text, int from, int to) {
    int nanos = 0;
    for (int at = from; at < from + NANO_DIGITS; at++) {
      nanos = 10 * nanos + (at < to ? text.charAt(at) - '0' : 0);
    }
    return nanos;
  }

  static int endOfDigits(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
