package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

/**
 * The end of a call's line: what it returned, and how long it took. One object serves all lines.
 */
final class Result {
  private static final long LONGEST_CALL_NS = 10_000_000 * Cursor.NS_PER_S;

  /** At what follows the value, such as the path of a new descriptor. */
  final Cursor text = new Cursor();

  /** Absent if the call failed or did not return. */
  long value;

  long durationNs;

  /** False for a question mark. */
  boolean returned;

  /** Whether the arguments stop for another thread's line, or for good. */
  static boolean isPutOff(Cursor rest) {
    return Bytes.endsWith(rest.bytes, rest.at, rest.end, " ...>");
  }

  /** Reads past the arguments, whose strings and paths may look like a result. */
  boolean find(Cursor arguments) {
    byte[] bytes = arguments.bytes;
    int end = arguments.end;
    int depth = 1;
    for (int at = arguments.at; at < end; at++) {
      byte next = bytes[at];
      if (next == '"') {
        at = Bytes.closingQuote(bytes, at + 1, end);
      } else if (next == '<' && at + 1 < end && (bytes[at + 1] == '/' || bytes[at + 1] == '\\')) {
        int close = Bytes.indexOf(bytes, at, end, '>');
        at = close < end ? close : at;
      } else if (next == '(') {
        depth++;
      } else if (next == ')' && --depth <= 0 && readAt(bytes, at + 1, end)) {
        return true;
      }
    }
    return false;
  }

  /** For a line in which quotes cannot be followed. */
  boolean findLast(Cursor arguments) {
    for (int at = arguments.end - 1; at >= arguments.at; at--) {
      if (arguments.bytes[at] == ')' && readAt(arguments.bytes, at + 1, arguments.end)) {
        return true;
      }
    }
    return false;
  }

  void clear() {
    value = ABSENT;
    durationNs = ABSENT;
    returned = false;
    text.at = text.end;
  }

  private boolean readAt(byte[] bytes, int from, int end) {
    text.reset(bytes, from, end);
    text.skipBlanks();
    if (!text.take("= ")) {
      return false;
    }
    returned = !text.take('?');
    if (!returned || text.take('-') || text.take("0x")) {
      value = ABSENT;
    } else if ((value = text.number()) == ABSENT && !Bytes.isDigit(bytes[text.at - 1])) {
      return false;
    }
    readDuration();
    return true;
  }

  private void readDuration() {
    durationNs = ABSENT;
    byte[] bytes = text.bytes;
    int rest = text.at;
    int first = text.end - 1;
    if (first < rest || bytes[first] != '>') {
      return;
    }
    while (first > rest && (Bytes.isDigit(bytes[first - 1]) || bytes[first - 1] == '.')) {
      first--;
    }
    if (Bytes.endsWith(bytes, rest, first, " <")) {
      text.at = first;
      long ns = text.nanoseconds(text.number());
      durationNs = ns > LONGEST_CALL_NS ? ABSENT : ns;
      text.at = rest;
    }
  }
}
