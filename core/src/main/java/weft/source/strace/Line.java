package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import org.jspecify.annotations.Nullable;

/** The start of a line: whose it is, its time and its kind. One object parses line after line. */
final class Line {
  /** Linux gives no larger one, so a larger number is a time. */
  private static final long LARGEST_PID = 1 << 22;

  /** Three years: no pause between two lines is longer, and no date is earlier. */
  private static final long LEAST_DATE_NS = 100_000_000 * Cursor.NS_PER_S;

  private static final int LONGEST_NAME = 40;

  enum Kind {
    CALL,
    RESUMED,
    /** Between {@code +++}: the thread has ended. */
    END,
    SIGNAL,
    OTHER
  }

  enum Stamp {
    NONE,
    DATE,
    TIME_OF_DAY,
    SINCE_LAST_LINE
  }

  /** After {@link #parse}, at a call's arguments or at the text of an end. */
  final Cursor text = new Cursor();

  Kind kind = Kind.OTHER;
  Stamp stamp = Stamp.NONE;
  long timeNs;
  long tid;
  @Nullable Syscall syscall;

  private final Memo<Syscall> syscalls = new Memo<>(Syscall::named);

  void parse(byte[] bytes, int from, int to) {
    text.reset(bytes, from, to);
    tid = ABSENT;
    stamp = Stamp.NONE;
    syscall = null;
    // A byte-order mark.
    while (text.at < Math.min(to, from + 3) && bytes[text.at] < 0) {
      text.at++;
    }
    kind = readPrefix() ? readKind() : Kind.OTHER;
  }

  /**
   * Where a call's line may begin after a program's output, going by the first parenthesis that
   * follows a call's name; else {@code to}. A stamp is taken to have the width of -t, -tt or -ttt.
   */
  int startInOutput(byte[] bytes, int from, int to, Stamp expected) {
    for (int open = from; (open = Bytes.indexOf(bytes, open + 1, to, '(')) < to; ) {
      int name = open;
      while (name > from && open - name < LONGEST_NAME && isOfName(bytes[name - 1])) {
        name--;
      }
      if (syscalls.get(bytes, name, open).known()) {
        int seconds = name - 1;
        while (seconds > from && Bytes.isDigit(bytes[seconds - 1])) {
          seconds--;
        }
        seconds = seconds > from && bytes[seconds - 1] == '.' ? seconds - 1 : name - 1;
        int start =
            switch (expected) {
              case NONE -> name;
              case TIME_OF_DAY -> seconds - "00:00:00".length();
              case DATE -> seconds - "1000000000".length();
              case SINCE_LAST_LINE -> seconds - "     0".length();
            };
        return start > from ? start : to;
      }
    }
    return to;
  }

  private boolean readPrefix() {
    text.skipBlanks();
    if (text.take("[pid")) {
      text.skipBlanks();
      tid = text.number();
      skipProgram();
      if (tid == ABSENT || !text.take(']')) {
        return false;
      }
      text.skipBlanks();
    }
    while (text.at < text.end && Bytes.isDigit(text.bytes[text.at])) {
      if (stamp != Stamp.NONE || !readNumber()) {
        return false;
      }
      text.skipBlanks();
    }
    // -r beside -t, and the number and address of -n and -i.
    while (text.sees("(+") || text.sees('[')) {
      text.skipPast(text.sees('[') ? ']' : ')');
      text.skipBlanks();
    }
    return true;
  }

  private boolean readNumber() {
    long number = text.number();
    if (text.take(':')) {
      long minutes = text.number();
      long seconds = text.take(':') ? text.number() : ABSENT;
      if (number < 0 || number > 23 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 60) {
        return false;
      }
      stamp = Stamp.TIME_OF_DAY;
      timeNs = text.nanoseconds((number * 60 + minutes) * 60 + seconds);
    } else if (tid == ABSENT && number > 0 && number <= LARGEST_PID && !text.sees('.')) {
      tid = number;
      skipProgram();
      return text.sees(' ') || text.sees('\t');
    } else {
      timeNs = text.nanoseconds(number);
      stamp = timeNs < LEAST_DATE_NS ? Stamp.SINCE_LAST_LINE : Stamp.DATE;
    }
    return timeNs != ABSENT;
  }

  /** -Y puts it after each pid. */
  private void skipProgram() {
    if (text.sees('<')) {
      text.skipPast('>');
    }
  }

  private Kind readKind() {
    if (text.take("+++ ")) {
      return Bytes.endsWith(text.bytes, text.at, text.end, " +++") ? Kind.END : Kind.OTHER;
    }
    if (text.sees("--- SIG") || text.sees("--- stopped by ")) {
      return Kind.SIGNAL;
    }
    boolean resumed = text.take("<... ");
    int first = text.at;
    while (text.at < text.end && isOfName(text.bytes[text.at])) {
      text.at++;
    }
    int last = text.at;
    if (last == first
        || last - first > LONGEST_NAME
        || !(resumed ? text.take(" resumed>") : text.take('('))) {
      return Kind.OTHER;
    }
    Syscall named = syscalls.get(text.bytes, first, last);
    if (!named.known() && tid == ABSENT && stamp == Stamp.NONE) {
      return Kind.OTHER;
    }
    syscall = named;
    return resumed ? Kind.RESUMED : Kind.CALL;
  }

  private static boolean isOfName(byte value) {
    return (value >= 'a' && value <= 'z') || value == '_' || Bytes.isDigit(value);
  }
}
