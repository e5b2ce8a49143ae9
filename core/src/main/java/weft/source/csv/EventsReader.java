package weft.source.csv;

import static weft.source.StudyReading.quote;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.source.RowReading;
import weft.source.csv.Sheet.Row;
import weft.source.log.LogText;
import weft.table.EventRow;
import weft.table.EventType;
import weft.table.RowSink;
import weft.units.Dates;

/** One pass over a sheet of events. */
final class EventsReader {
  private static final Map<String, EventType> TYPES = types();
  private static final Pattern CLOCK = Pattern.compile("\\d\\d?:\\d\\d");

  private final Sheet sheet;
  private final NamedColumns<EventColumn> columns;
  private final Dates dates;
  private final RowSink sink;
  private final RowReading reading;
  private long previousNs = Long.MIN_VALUE;
  private boolean any;

  EventsReader(Sheet sheet, Dates given, RowSink sink) {
    this.sheet = sheet;
    this.sink = sink;
    columns = new NamedColumns<>(EventColumn.class, sheet.header().cells());
    reading = new RowReading(sheet.file());
    List<EventColumn> dated = List.of(EventColumn.TIME, EventColumn.DATE);
    dates = columns.dates(sheet.file(), sheet, dated, given, sink::warn);
  }

  /** Empty for a word that names none of the types. */
  static Optional<EventType> type(@Nullable String word) {
    EventType type = word == null ? null : TYPES.get(word);
    return Optional.ofNullable(
        type == null && word != null ? TYPES.get(NamedColumns.key(word)) : type);
  }

  /** Empty if the row has none. */
  static String time(NamedColumns<EventColumn> columns, Row row) {
    String time = columns.value(row, EventColumn.TIME);
    String date = columns.value(row, EventColumn.DATE);
    if (time == null || date == null) {
      return time != null ? time : Objects.requireNonNullElse(date, "");
    }
    return CLOCK.matcher(time).lookingAt() ? date + " " + time : time;
  }

  void read() {
    try {
      sheet.read(
          row -> {
            if (!Sheet.isComment(row) && !columns.isHeader(row)) {
              add(row);
            }
            return true;
          });
    } catch (IOException e) {
      reading.breakOff(e);
    }
    reading.finish(any, sink::warn);
  }

  private void add(Row row) {
    EventRow event;
    try {
      event = event(row);
    } catch (Dates.AmbiguousException e) {
      throw reading.failure(row.line(), e.getMessage());
    } catch (IllegalArgumentException e) {
      reading.skip(row.line(), e.getMessage());
      return;
    }
    any = true;
    previousNs = event.timeNs();
    if (event.count() > 0) {
      sink.add(event);
    }
  }

  private EventRow event(Row row) {
    long timeNs = dates.nanosNear(time(columns, row), previousNs);
    String word = columns.text(row, EventColumn.TYPE);
    if (word == null) {
      throw new IllegalArgumentException("it has no type");
    }
    String amount = columns.value(row, EventColumn.COUNT);
    long count = amount == null ? 1 : NamedColumns.count(amount);
    if (amount != null && count < 0) {
      throw new IllegalArgumentException("the count " + quote(amount) + " is not a whole number");
    }
    Optional<EventType> type = type(word);
    if (type.isEmpty()) {
      reading.note(
          "gave the type 'other' to %s",
          row.line(), quote(word) + " is no type such as link-down, link-error or congestion");
    }
    String node = node(columns.value(row, EventColumn.NODE));
    String name = columns.value(row, EventColumn.NODE_NAME);
    String code = columns.value(row, EventColumn.CODE);
    String level = columns.value(row, EventColumn.SEVERITY);
    String text = columns.text(row, EventColumn.TEXT);
    return new EventRow(
        timeNs,
        node,
        port(row, EventColumn.PORT),
        type.orElse(EventType.OTHER).label(),
        level == null ? null : LogText.severity(level).orElse(null),
        count,
        text == null ? null : LogText.masked(text),
        Objects.equals(name, node) ? null : name,
        node(columns.value(row, EventColumn.PEER)),
        port(row, EventColumn.PEER_PORT),
        code == null && type.isEmpty() ? word : code,
        false);
  }

  private @Nullable Integer port(Row row, EventColumn column) {
    String cell = columns.value(row, column);
    if (cell == null) {
      return null;
    }
    long port = NamedColumns.count(cell);
    if (port < 0 || port > Integer.MAX_VALUE) {
      reading.note("left out the port of %s", row.line(), quote(cell) + " is not a port's number");
      return null;
    }
    return (int) port;
  }

  private static @Nullable String node(@Nullable String name) {
    return name == null ? null : LogText.node(name);
  }

  private static Map<String, EventType> types() {
    Map<String, EventType> types = new HashMap<>();
    for (EventType type : EventType.values()) {
      types.put(type.label(), type);
      types.put(NamedColumns.key(type.label()), type);
    }
    types.put("linkdowned", EventType.LINK_DOWN);
    types.put("symbolerror", EventType.LINK_ERROR);
    types.put("lanedegraded", EventType.LANE_DEGRADE);
    types.put("congested", EventType.CONGESTION);
    types.put("throttled", EventType.THROTTLE);
    types.put("throttling", EventType.THROTTLE);
    return Map.copyOf(types);
  }
}
