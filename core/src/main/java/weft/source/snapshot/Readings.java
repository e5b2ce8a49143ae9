package weft.source.snapshot;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.FabricLines;
import weft.source.InputFile;
import weft.table.EventRow;
import weft.table.EventType;
import weft.table.PortReadingRow;
import weft.table.RowSink;
import weft.units.Dates;
import weft.units.Human;

/** What the readers of one file share: its lines, its date, and the way to rows. */
final class Readings {
  private static final int MAX_LINE = 1 << 16;

  /** As a spreadsheet saves a count. One point alone might start a fraction. */
  private static final Pattern GROUPED =
      Pattern.compile("\\d{1,3}(([,'\\h]\\d{3}){1,6}|(\\.\\d{3}){2,6})");

  private final InputFile file;
  private final Dates dates;
  private final RowSink sink;
  private Taken taken;
  private long skipped;
  private long firstSkipped;

  Readings(InputFile file, Taken taken, Dates dates, RowSink sink) {
    this.file = file;
    this.taken = taken;
    this.dates = dates;
    this.sink = sink;
  }

  InputFile file() {
    return file;
  }

  Dates dates() {
    return dates;
  }

  Taken taken() {
    return taken;
  }

  /** Passes each line, stripped. One that is refused, or holds a damaged number, is skipped. */
  void forEachLine(Predicate<String> reader) {
    FabricLines.forEach(
        file,
        MAX_LINE,
        sink,
        (line, number) -> {
          try {
            if (!reader.test(line)) {
              skip(number);
            }
          } catch (NumberFormatException damaged) {
            skip(number);
          }
        });
  }

  /** Whether the line is a date, as a script puts before each snapshot that it adds to a file. */
  boolean isDate(String line) {
    return !taken.datedBy().equals(Taken.AT) && line.contains(":") && Dates.looksLike(line);
  }

  /** Dates the readings that follow. */
  void date(String text) {
    try {
      date(dates.nanosNear(text, taken.timeNs()));
    } catch (IllegalArgumentException inDoubt) {
      throw new WeftException(file.name() + ": " + inDoubt.getMessage(), inDoubt);
    }
  }

  void date(long timeNs) {
    taken = new Taken(timeNs, Taken.CONTENT, taken.series());
  }

  void add(Socket socket, PortCounter counter, long value) {
    add(socket, counter, value, null);
  }

  void add(Socket socket, PortCounter counter, long value, @Nullable String series) {
    sink.add(
        new PortReadingRow(
            taken.timeNs(),
            socket.node(),
            socket.port(),
            counter.name(),
            value,
            counter.type().label(),
            counter.isStuckAt(value),
            socket.name(),
            socket.peer(),
            socket.peerPort(),
            taken.datedBy(),
            series));
  }

  /** Marks a snapshot that leaves out the counters at zero. */
  void mark(String series) {
    sink.add(
        new PortReadingRow(
            taken.timeNs(),
            null,
            null,
            null,
            0,
            null,
            false,
            null,
            null,
            null,
            taken.datedBy(),
            series));
  }

  /** For a rate past its limit, which is an event as it stands. */
  void event(Socket socket, EventType type, String severity, String code, String text) {
    sink.add(
        new EventRow(
            taken.timeNs(),
            socket.node(),
            socket.port(),
            type.label(),
            severity,
            1,
            text,
            socket.name(),
            socket.peer(),
            socket.peerPort(),
            code,
            false));
  }

  void skip(long line) {
    if (skipped++ == 0) {
      firstSkipped = line;
    }
  }

  void warn(String message) {
    sink.warn(file.name() + ": " + message);
  }

  void finish() {
    if (skipped > 0) {
      warn(
          "skipped %s with a damaged port, time or value, first at line %d"
              .formatted(Human.count(skipped, "line"), firstSkipped));
    }
  }

  /**
   * A decimal or hexadecimal count. It is negative where the tool has none: it then writes N/A, -1
   * or nearly all ones in 64 bits.
   *
   * @throws NumberFormatException for anything else
   */
  static long value(String text) {
    if (text.isEmpty() || text.equals("-1") || text.startsWith("N/A") || text.equals("NA")) {
      return -1;
    }
    if (text.regionMatches(true, 0, "0x", 0, 2)) {
      return Long.parseUnsignedLong(text.substring(2), 16);
    }
    if (StringUtils.isNumeric(text)) {
      return Long.parseUnsignedLong(text);
    }
    String whole = text.replaceFirst("\\.0$", "");
    return Long.parseUnsignedLong(
        GROUPED.matcher(whole).matches() ? whole.replaceAll("\\D", "") : whole);
  }
}
