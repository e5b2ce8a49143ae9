package weft.source.snapshot;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.source.csv.Sheet;
import weft.units.Dates;

/**
 * Reads a table of samples. Most repeat the one before, so of a device whose rows are in order it
 * keeps only the changes, the first of each day and the last.
 */
final class Samples {
  private static final long DAY_NS = TimeUnit.DAYS.toNanos(1);
  private static final int SURVEYED_ROWS = 1000;

  private record Origin(String node, String device, String port) {}

  /** The latest sample of one origin. */
  private static final class Trail {
    final List<Socket> sockets = new ArrayList<>();
    final List<PortCounter> counters = new ArrayList<>();
    long[] values = {};
    boolean[] kept = {};
    long timeNs = Long.MIN_VALUE;
    boolean ordered = true;
  }

  private final Sheet sheet;
  private final SampleColumns columns;
  private final Readings readings;
  private final Map<Origin, Trail> trails = new LinkedHashMap<>();
  private final boolean hasRates;
  private Dates dates;
  private long line;
  private long lastLine;

  Samples(Sheet sheet, SampleColumns columns, Readings readings) {
    this.sheet = sheet;
    this.columns = columns;
    this.readings = readings;
    hasRates = columns.hasRates();
    dates = readings.dates();
  }

  void read() {
    if (columns.counters().isEmpty() && !hasRates) {
      readings.warn(
          "none of its columns counts a network's errors or waits, so it gives no events");
      return;
    }
    survey();
    try {
      sheet.read(this::take);
    } catch (IOException e) {
      readings.warn("it is cut off or damaged after line " + line + "; skipped the rest");
    }
    trails.values().forEach(this::keepLatest);
  }

  /** Settles how dates are written, and finds the origins whose rows are not in order. */
  private void survey() {
    Dates.Survey survey = dates.survey();
    try {
      sheet.read(
          row -> {
            survey.add(row.cell(columns.time()));
            return row.line() < SURVEYED_ROWS || survey.isOpen();
          });
    } catch (IOException damaged) {
      // Reading meets the same place, and warns.
    }
    dates = survey.settled();
    try {
      sheet.read(this::checkOrder);
    } catch (IOException damaged) {
      // As above.
    }
    trails.values().forEach(trail -> trail.timeNs = Long.MIN_VALUE);
  }

  private boolean checkOrder(Sheet.Row row) {
    lastLine = row.line();
    try {
      Trail trail = trail(row);
      long timeNs = time(row, trail);
      trail.ordered &= timeNs >= trail.timeNs;
      trail.timeNs = timeNs;
    } catch (IllegalArgumentException damaged) {
      // Reading counts it.
    }
    return true;
  }

  private boolean take(Sheet.Row row) {
    line = row.line();
    if (Sheet.isComment(row) || row.cells().equals(sheet.header().cells())) {
      return true;
    }
    try {
      Trail trail = trail(row);
      long timeNs = time(row, trail);
      long[] values =
          columns.counters().stream()
              .mapToLong(c -> Readings.value(whole(row.cell(c.column()))))
              .toArray();
      if (line == lastLine && fallsAtItsEnd(row, trail, values) && !endsWithLineBreak()) {
        readings.skip(line);
      } else {
        advance(trail, timeNs, values);
        takeRates(row);
      }
    } catch (IllegalArgumentException damaged) {
      readings.skip(row.line());
    }
    return true;
  }

  /** A file that is still being written may stop within a number, which looks like a reset. */
  private boolean fallsAtItsEnd(Sheet.Row row, Trail trail, long[] values) {
    return IntStream.range(0, values.length)
        .filter(i -> columns.counters().get(i).column() == row.cells().size() - 1)
        .anyMatch(i -> values[i] < trail.values[i]);
  }

  private boolean endsWithLineBreak() {
    char[] buffer = new char[1 << 16];
    char last = 0;
    try (Reader in = readings.file().openText()) {
      for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
        last = buffer[count - 1];
      }
    } catch (IOException cutOff) {
      return false;
    }
    return last == '\n' || last == '\r';
  }

  private void advance(Trail trail, long timeNs, long[] values) {
    boolean all = !trail.ordered || timeNs / DAY_NS != trail.timeNs / DAY_NS;
    readings.date(timeNs);
    for (int i = 0; i < values.length; i++) {
      trail.kept[i] = all || values[i] != trail.values[i];
      if (trail.kept[i] && values[i] >= 0) {
        readings.add(trail.sockets.get(i), trail.counters.get(i), values[i]);
      }
    }
    trail.values = values;
    trail.timeNs = timeNs;
  }

  private void keepLatest(Trail trail) {
    readings.date(trail.timeNs);
    for (int i = 0; i < trail.values.length; i++) {
      if (!trail.kept[i] && trail.values[i] >= 0) {
        readings.add(trail.sockets.get(i), trail.counters.get(i), trail.values[i]);
      }
    }
  }

  private void takeRates(Sheet.Row row) {
    if (hasRates) {
      BitErrorRates rates = new BitErrorRates("");
      rates.take("", name -> cell(row, columns.names().indexOf(name)));
      rates.report(socket(row), readings);
    }
  }

  private long time(Sheet.Row row, Trail trail) {
    try {
      return dates.nanosNear(row.cell(columns.time()), trail.timeNs);
    } catch (Dates.AmbiguousException e) {
      throw new WeftException(
          "%s line %d: %s".formatted(readings.file().name(), row.line(), e.getMessage()), e);
    }
  }

  private Trail trail(Sheet.Row row) {
    Origin origin =
        new Origin(
            row.cell(columns.node()), cell(row, columns.device()), cell(row, columns.port()));
    return trails.computeIfAbsent(origin, key -> start(socket(row), key.device));
  }

  private Trail start(Socket socket, String device) {
    Trail trail = new Trail();
    for (SampleColumns.Counted counted : columns.counters()) {
      Integer port = counted.port() == null ? socket.port() : counted.port();
      trail.sockets.add(Socket.of(socket.node(), port, socket.name()));
      trail.counters.add(counted.counter().of(columns.hasGuids() ? "" : device));
    }
    trail.values = new long[trail.counters.size()];
    Arrays.fill(trail.values, -1);
    trail.kept = new boolean[trail.values.length];
    return trail;
  }

  private Socket socket(Sheet.Row row) {
    String node = row.cell(columns.node());
    String port = cell(row, columns.port());
    if (node.isEmpty()) {
      throw new IllegalArgumentException("no node");
    }
    return Socket.of(
        columns.hasGuids() ? Socket.guid(node) : node,
        port.isEmpty() ? null : Integer.valueOf(whole(port)),
        cell(row, columns.name()));
  }

  /** pandas writes 3 as 3.0 once a column has a gap. */
  private static String whole(String number) {
    return number.endsWith(".0") ? number.substring(0, number.length() - 2) : number;
  }

  private static String cell(Sheet.Row row, int column) {
    return column < 0 ? "" : row.cell(column);
  }
}
