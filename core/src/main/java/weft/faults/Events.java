package weft.faults;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.EventType;
import weft.table.Table;
import weft.table.TimeRange;

/** The events that an analysis is asked about, and the time within which they merge. */
public final class Events {
  /** The node of events with no place. */
  static final int NO_NODE = 0;

  /** The database holds all of a node's events of a type at once, and a storm may be most. */
  private static final long EVENTS_PER_SLICE = 20_000_000;

  private static final String QUANTILES =
      """
      SELECT DISTINCT unnest(approx_quantile(time_ns, [(i / %1$s)::FLOAT FOR i IN range(1, %1$s)]))
      FROM events WHERE %2$s ORDER BY 1
      """;

  private static final String TYPES =
      """
      CREATE TYPE IF NOT EXISTS event_type AS ENUM (
        SELECT type FROM events UNION SELECT 'other' ORDER BY 1)
      """;

  private static final String CELLS =
      """
      (SELECT min(port_id) AS port_id, type, %s AS day, sum(count) AS n, min(time_ns) AS first_ns,
        max(time_ns) AS last_ns, bool_or(stuck) AS stuck
      FROM %s GROUP BY %s, type, day)
      """;

  private static final String BACKWARDS =
      """
      SELECT start_ns, coalesce(node_id, %d), enum_code(type)::INTEGER FROM %s
      ORDER BY start_ns DESC
      """;

  /** Takes episodes. The type is an index in {@link #types}. */
  interface EpisodeReader {
    void read(int nodeId, int type, long startNs);
  }

  private record Ends(long firstNs, long lastNs) {}

  private final Dataset data;
  private final String condition;
  private final long mergeNs;
  private @Nullable String marks;
  private @Nullable String cells;

  private Events(Dataset data, String condition, long mergeNs) {
    Places.addTo(data);
    this.data = data;
    this.condition = condition;
    this.mergeNs = mergeNs;
  }

  public static Events in(Dataset data) {
    return in(data, Set.of(), TimeRange.ALL, Episodes.DEFAULT_MERGE_NS);
  }

  /** No types stand for all. */
  public static Events in(
      Dataset data, Collection<EventType> types, TimeRange range, long mergeNs) {
    String times =
        range.equals(TimeRange.ALL)
            ? "true"
            : "time_ns BETWEEN %s AND %s".formatted(range.startNs(), range.endNs());
    return new Events(data, types.isEmpty() ? times : times + " AND " + isOneOf(types), mergeNs);
  }

  /** An SQL condition on the column of types. */
  public static String isOneOf(Collection<EventType> types) {
    return types.stream()
        .map(type -> "'" + type.label() + "'")
        .collect(Collectors.joining(", ", "type IN (", ")"));
  }

  public Dataset data() {
    return data;
  }

  public long mergeNs() {
    return mergeNs;
  }

  /** From the first to the last; empty if there are none. */
  public Optional<TimeRange> span() {
    String sql = "SELECT min(time_ns), max(time_ns) FROM events WHERE %s HAVING count(*) > 0";
    return data.list(Ends.class, sql.formatted(condition)).stream()
        .map(ends -> new TimeRange(ends.firstNs, ends.lastNs))
        .findFirst();
  }

  /** A subquery with the columns of {@code placed_events}. */
  public String rows() {
    return "(FROM placed_events WHERE " + condition + ")";
  }

  /**
   * A subquery for {@code node_id, type, start_ns}, one row for each episode. {@code node_id} is an
   * {@code id} in {@code place_nodes}, or NULL for events with no place.
   */
  public String episodes() {
    return "(SELECT node_id, type, time_ns AS start_ns FROM %s WHERE opens)".formatted(marks());
  }

  /** At least those that the events have. */
  List<String> types() {
    data.query(none -> {}, TYPES);
    return data.list(String.class, "SELECT unnest(enum_range(NULL::event_type))");
  }

  /** Gives every episode, from the last to the first. */
  void backwards(EpisodeReader reader) {
    data.query(
        rows -> {
          while (rows.next()) {
            reader.read(rows.getInt(2), rows.getInt(3), rows.getLong(1));
          }
        },
        BACKWARDS.formatted(NO_NODE, episodes()));
  }

  /** A subquery as {@link Episodes#touches} describes it. */
  String touches() {
    return "(" + Episodes.touches(marks()) + ")";
  }

  /**
   * A subquery for {@code port_id, type, day, n, first_ns, last_ns, stuck}: the sums of each type,
   * value of the expression {@code day}, and group of the columns {@code place}, for which its
   * first port stands.
   */
  String cells(String place, String day) {
    return CELLS.formatted(day, rows(), place);
  }

  /**
   * Those of each port for all days together, as day 0. The events are read only the first time.
   */
  String cells() {
    if (cells == null) {
      cells = store(cells("port_id", "0"));
    }
    return cells;
  }

  /** Those of some types. The two share one sort of the events, and their sums. */
  public Events only(Collection<EventType> types) {
    Events some = new Events(data, condition + " AND " + isOneOf(types), mergeNs);
    some.marks = "(FROM %s WHERE %s)".formatted(marks(), isOneOf(types));
    some.cells = "(FROM %s WHERE %s)".formatted(cells(), isOneOf(types));
    return some;
  }

  private String marks() {
    if (marks == null) {
      data.query(none -> {}, TYPES);
      List<TimeRange> slices = slices((int) (data.count(Table.EVENTS) / EVENTS_PER_SLICE) + 1);
      marks = store(marksIn(slices.get(0)));
      for (TimeRange slice : slices.subList(1, slices.size())) {
        data.query(none -> {}, "INSERT INTO " + marks + " " + marksIn(slice));
      }
    }
    return marks;
  }

  /** Up to {@code most} ranges that cover all time, with about as many events in each. */
  List<TimeRange> slices(int most) {
    List<TimeRange> slices = new ArrayList<>();
    long startNs = TimeRange.ALL.startNs();
    if (most > 1) {
      for (long endNs : data.list(Long.class, QUANTILES.formatted(most, condition))) {
        slices.add(new TimeRange(startNs, endNs));
        startNs = endNs + 1;
      }
    }
    slices.add(new TimeRange(startNs, TimeRange.ALL.endNs()));
    return slices;
  }

  String marksIn(TimeRange slice) {
    return Episodes.marks(rows(), mergeNs, slice);
  }

  /** Returns the name of a new table. */
  private String store(String query) {
    String name = "events_" + UUID.randomUUID().toString().replace('-', '_');
    data.query(none -> {}, "CREATE TABLE " + name + " AS " + query);
    return name;
  }
}
