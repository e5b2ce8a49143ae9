package weft.faults;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.EventType;
import weft.table.TimeRange;

/** The events that an analysis is asked about, and the time within which they merge. */
public final class Events {
  private static final String TYPES =
      """
      CREATE TYPE IF NOT EXISTS event_type AS ENUM (
        SELECT type FROM events UNION SELECT 'other' ORDER BY 1)
      """;

  private record Ends(long firstNs, long lastNs) {}

  private final Dataset data;
  private final String condition;
  private final long mergeNs;
  private @Nullable String marks;

  private Events(Dataset data, String condition, long mergeNs) {
    this.data = Places.of(data).data();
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
  static String isOneOf(Collection<EventType> types) {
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

  /** A subquery as {@link Episodes#starts} describes it. */
  public String episodes() {
    return "(SELECT node_id, type, time_ns AS start_ns FROM %s WHERE opens)".formatted(marks());
  }

  /** A subquery as {@link Episodes#touches} describes it. */
  String touches() {
    return "(" + Episodes.touches(marks()) + ")";
  }

  /** Those of some types. The two share one sort of the events. */
  public Events only(Collection<EventType> types) {
    Events some = new Events(data, condition + " AND " + isOneOf(types), mergeNs);
    some.marks = "(FROM %s WHERE %s)".formatted(marks(), isOneOf(types));
    return some;
  }

  private String marks() {
    if (marks == null) {
      String name = "marks_" + UUID.randomUUID().toString().replace('-', '_');
      data.query(none -> {}, TYPES);
      data.query(none -> {}, "CREATE TABLE " + name + " AS " + Episodes.marks(rows(), mergeNs));
      marks = name;
    }
    return marks;
  }
}
