package weft.source.strace;

/** A position in a line, which moves past what it reads. */
final class Cursor {
  /** Stands for a number that a line does not have. Those that it has are never negative. */
  static final long ABSENT = -1;

  static final long NS_PER_S = 1_000_000_000;

  private static final int MOST_DIGITS = 18;
  private static final long MOST_SECONDS = 4_000_000_000L;

  byte[] bytes = new byte[0];
  int at;
  int end;

  void reset(byte[] line, int from, int to) {
    bytes = line;
    at = from;
    end = to;
  }

  boolean sees(char next) {
    return at < end && bytes[at] == next;
  }

  boolean sees(String next) {
    return Bytes.startsWith(bytes, at, end, next);
  }

  boolean take(char next) {
    boolean seen = sees(next);
    at += seen ? 1 : 0;
    return seen;
  }

  boolean take(String next) {
    boolean seen = sees(next);
    at += seen ? next.length() : 0;
    return seen;
  }

  void skipBlanks() {
    at = Bytes.afterBlanks(bytes, at, end);
  }

  void skipPast(char last) {
    at = Math.min(Bytes.indexOf(bytes, at, end, last) + 1, end);
  }

  boolean has(String text) {
    return Bytes.indexOf(bytes, at, end, text) < end;
  }

  long number() {
    int first = at;
    int next = first;
    long value = 0;
    for (; next < end && Bytes.isDigit(bytes[next]); next++) {
      value = 10 * value + (bytes[next] - '0');
    }
    at = next;
    return next == first || next - first > MOST_DIGITS ? ABSENT : value;
  }

  /** Whole seconds that have been read, with the decimals that may follow them. */
  long nanoseconds(long seconds) {
    long decimals = 0;
    if (take('.')) {
      int first = at;
      decimals = number();
      if (decimals == ABSENT || at - first > 9) {
        return ABSENT;
      }
      for (int digits = at - first; digits < 9; digits++) {
        decimals *= 10;
      }
    }
    return seconds < 0 || seconds > MOST_SECONDS ? ABSENT : seconds * NS_PER_S + decimals;
  }
}
