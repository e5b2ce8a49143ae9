package weft.source.log;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import weft.table.EventType;

/** The line being read, as a stretch of a buffer, and the fields found in it so far. */
final class Line {
  private static final int FIELDS = Field.values().length;

  /** Each field's start and end. */
  private final int[] spans = new int[2 * FIELDS];

  byte[] bytes = new byte[0];
  int from;
  int to;
  long number;

  /** Where the prefix ends. */
  int message;

  /** A bit for each field that was found. */
  int found;

  Classifier.Kind kind = Classifier.Kind.UNFIT;

  /** Places in the list of pattern sets and in that set's rules, where the kind has them. */
  int set;

  int rule;

  /** Of an event. */
  EventType type = EventType.OTHER;

  @Nullable String code;

  void set(int field, int start, int end) {
    spans[2 * field] = start;
    spans[2 * field + 1] = end;
    found |= 1 << field;
  }

  boolean has(Field field) {
    return (found & (1 << field.index())) != 0;
  }

  boolean isDated() {
    return has(Field.TIME) || has(Field.DATE);
  }

  int start(Field field) {
    return spans[2 * field.index()];
  }

  int end(Field field) {
    return spans[2 * field.index() + 1];
  }

  @Nullable String get(Field field) {
    return has(field) ? text(start(field), end(field)) : null;
  }

  String text(int start, int end) {
    return new String(bytes, start, end - start, StandardCharsets.UTF_8).strip();
  }

  /** Decimal, perhaps with commas, or hexadecimal after 0x. Negative if absent or no number. */
  long whole(Field field) {
    if (!has(field)) {
      return -1;
    }
    int at = start(field);
    int end = end(field);
    boolean hex = end - at > 2 && bytes[at] == '0' && (bytes[at + 1] | ' ') == 'x';
    int radix = hex ? 16 : 10;
    long value = 0;
    for (at += hex ? 2 : 0; at < end; at++) {
      int digit = hex ? Character.digit(bytes[at], radix) : bytes[at] - '0';
      if (digit >= 0 && digit < radix && value < Long.MAX_VALUE / 16) {
        value = value * radix + digit;
      } else if (bytes[at] != ',' && bytes[at] != ' ') {
        return -1;
      }
    }
    return value;
  }
}
