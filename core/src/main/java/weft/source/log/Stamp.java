package weft.source.log;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A line's time as it is written, which may lack the year and the zone. Reads ISO 8601, syslog's
 * and ctime's dates, and times since the epoch, and hands on the rest. One object serves for line
 * after line.
 */
final class Stamp {
  static final int NONE = Integer.MIN_VALUE;
  static final int DAY_SECONDS = 86_400;

  /** Three lower-case letters in each. */
  private static final int[] MONTHS =
      Arrays.stream("jan feb mar apr may jun jul aug sep oct nov dec".split(" "))
          .mapToInt(name -> name.charAt(0) << 16 | name.charAt(1) << 8 | name.charAt(2))
          .toArray();

  private static final int NANO_DIGITS = 9;
  private static final int EPOCH_DIGITS = 10;
  private static final int[] TENS = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
  };

  int year;
  int month;
  int day;

  /** Since the day's start; a time since the epoch is one on 1 January 1970. */
  long second;

  int nano;
  int offsetSeconds;

  /** Lines that agree up to here are of the same day. */
  int dayEnd;

  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int digits;

  /** False if the line's time cannot be read. */
  boolean read(Line line, @Nullable TimeFormat format) {
    Field field = line.has(Field.TIME) ? Field.TIME : Field.DATE;
    boolean read;
    if (field == Field.TIME && line.has(Field.DATE)) {
      byte[] both = (line.get(Field.DATE) + " " + line.get(field)).getBytes(StandardCharsets.UTF_8);
      read = read(both, 0, both.length, format);
      dayEnd = line.end(Field.DATE);
    } else {
      read = read(line.bytes, line.start(field), line.end(field), format);
    }
    return read && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  }

  private boolean read(byte[] text, int from, int to, @Nullable TimeFormat format) {
    bytes = text;
    at = from;
    end = to;
    dayEnd = to;
    year = NONE;
    nano = 0;
    offsetSeconds = NONE;
    if (format != null && !format.isSelfEvident()) {
      return format.read(new String(text, from, to - from, StandardCharsets.UTF_8).strip(), this);
    }
    skip(' ');
    boolean read = isDigit() ? numeric() : named();
    skip(' ');
    return (read && at == end)
        || TimeFormat.readAnySpelling(
            new String(text, from, to - from, StandardCharsets.UTF_8), this);
  }

  private boolean numeric() {
    int start = at;
    long first = number(EPOCH_DIGITS);
    if (digits >= EPOCH_DIGITS - 1) {
      // Milliseconds and finer units differ only in how many digits follow the first ten.
      year = 1970;
      month = 1;
      day = 1;
      second = first;
      offsetSeconds = 0;
      boolean point = take('.');
      fraction();
      return point || digits % 3 == 0;
    }
    if (at - start != 4 || !(take('-') || take('/'))) {
      return false;
    }
    year = (int) first;
    month = (int) number(2);
    day = take('-') || take('/') ? (int) number(2) : 0;
    second = 0;
    if (at == end) {
      return true;
    }
    at++;
    skip(' ');
    return clock() && zone();
  }

  /** As in {@code Jun 17 17:21:28 922890} or {@code Tue Jun 17 17:21:28 2025}. */
  private boolean named() {
    month = monthName();
    if (month == 0) {
      month = monthName();
    }
    day = (int) number(2);
    dayEnd = Math.min(at + 1, end);
    skip(' ');
    int afterDay = at;
    year = (int) number(4);
    if (digits < 4) {
      year = NONE;
      at = afterDay;
    }
    skip(' ');
    if (!clock() || !zone()) {
      return false;
    }
    skip(' ');
    int last = (int) number(6);
    if (digits == 6) {
      nano = last * 1000;
    } else if (digits == 4) {
      year = last;
      dayEnd = at;
    }
    return digits == 0 || digits == 4 || digits == 6;
  }

  /** Passes over a word, and gives 0 if it is no month. */
  private int monthName() {
    int letters =
        at + 3 <= end ? (bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]) | 0x202020 : 0;
    int found = 0;
    for (int i = 0; i < MONTHS.length; i++) {
      found = MONTHS[i] == letters ? i + 1 : found;
    }
    while (at < end && bytes[at] != ' ') {
      at++;
    }
    skip(' ');
    return found;
  }

  private boolean clock() {
    long hour = number(2);
    if (digits == 0 || !take(':')) {
      return false;
    }
    long minute = number(2);
    long seconds = take(':') ? number(2) : 0;
    second = hour * 3600 + minute * 60 + seconds;
    boolean valid = digits == 2 && hour < 24 && minute < 60 && seconds <= 60;
    if (take('.') || take(',')) {
      fraction();
    }
    return valid;
  }

  private void fraction() {
    nano = (int) number(NANO_DIGITS) * TENS[NANO_DIGITS - digits];
  }

  private boolean zone() {
    skip(' ');
    if (take('Z') || takeWord("UTC") || takeWord("GMT")) {
      offsetSeconds = 0;
    }
    int sign = take('+') ? 1 : take('-') ? -1 : 0;
    if (sign == 0) {
      return true;
    }
    long hours = number(2);
    take(':');
    offsetSeconds = sign * (int) (hours * 3600 + number(2) * 60);
    return hours <= 18;
  }

  private long number(int mostDigits) {
    long value = 0;
    int next = at;
    for (int last = Math.min(end, at + mostDigits); next < last; next++) {
      int digit = bytes[next] - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      value = value * 10 + digit;
    }
    digits = next - at;
    at = next;
    return value;
  }

  private boolean isDigit() {
    return at < end && bytes[at] >= '0' && bytes[at] <= '9';
  }

  private boolean take(char wanted) {
    boolean there = at < end && bytes[at] == wanted;
    at += there ? 1 : 0;
    return there;
  }

  private boolean takeWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i >= end || bytes[at + i] != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  private void skip(char wanted) {
    while (at < end && bytes[at] == wanted) {
      at++;
    }
  }
}
