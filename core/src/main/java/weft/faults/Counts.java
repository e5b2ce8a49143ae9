package weft.faults;

import static weft.table.EventType.DISCARD;
import static weft.table.EventType.HARDWARE;
import static weft.table.EventType.LANE_DEGRADE;
import static weft.table.EventType.LINK_DOWN;
import static weft.table.EventType.LINK_ERROR;
import static weft.table.EventType.LINK_RECOVERY;
import static weft.table.EventType.NODE_DOWN;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.table.EventType;

/**
 * Counts events and episodes by any keys, the worst first. Counts of different types are not alike:
 * a port that waited for a billion ticks is well, and one with a hundred symbol errors is not. So
 * the order is: a stuck counter of faults, link faults, other faults, any stuck counter, the count.
 */
public final class Counts {
  /** The types that say a link is bad. */
  public static final List<EventType> LINK_FAULTS =
      List.of(LINK_DOWN, LINK_ERROR, LINK_RECOVERY, LANE_DEGRADE);

  private static final List<EventType> OTHER_FAULTS = List.of(DISCARD, NODE_DOWN, HARDWARE);

  private static final String COUNTS =
      """
      WITH ports AS (SELECT DISTINCT * EXCLUDE (given_node, given_port) FROM places),
      typed AS (
        SELECT %9$s, min(day) AS any_day, sum(n) AS n, min(first_ns) AS first_ns,
          min({a: NOT stuck, b: CASE WHEN %4$s THEN -n ELSE 0 END, c: -n, port: port_id}) AS worst,
          max(last_ns) AS last_ns, bool_or(stuck) AS stuck
        FROM %2$s JOIN ports USING (port_id) GROUP BY %9$s),
      totals AS (
        SELECT %1$s, min(type) AS any_type, min(any_day) AS any_day,
          (min(worst)).port AS worst_port,
          sum(n) AS n, min(first_ns) AS first_ns, max(last_ns) AS last_ns,
          bool_or(stuck) AS stuck, bool_or(stuck AND (%4$s OR %5$s)) AS stuck_on_faults,
          sum(CASE WHEN %4$s THEN n ELSE 0 END) AS link_faults,
          sum(CASE WHEN %5$s THEN n ELSE 0 END) AS other_faults,
          string_agg(least(n, %8$s) || ' ' || type, ',') AS by_type
        FROM typed GROUP BY %1$s),
      episodes AS (SELECT %1$s, count(*) AS episodes FROM (%3$s) GROUP BY ALL)
      SELECT any_type, p.name, p.port, p.peer_name, p.peer_port, p.cabinet, p.switch_name, any_day,
        least(n, %8$s)::BIGINT, coalesce(episodes, 0), first_ns, last_ns, stuck, stuck_on_faults,
        least(link_faults, %8$s)::BIGINT, by_type
      FROM totals t JOIN ports p ON p.port_id = worst_port LEFT JOIN episodes e ON %6$s
      ORDER BY %7$s stuck_on_faults DESC, link_faults DESC, other_faults DESC, stuck DESC, n DESC,
        p.name, p.port, any_type, any_day
      """;

  /** Of a node's or a port's episodes, by all that the node or the port settles. */
  private static final String EPISODES =
      """
      SELECT type, %2$s AS day, p.* FROM %3$s e
      JOIN (SELECT DISTINCT %4$s, cabinet, switch_name FROM places) p
        ON e.%1$s IS NOT DISTINCT FROM p.%1$s
      """;

  private static final Comparator<Map.Entry<String, Long>> GREATEST_FIRST =
      Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey);

  private record Line(
      String type,
      @Nullable String node,
      @Nullable Integer port,
      @Nullable String peer,
      @Nullable Integer peerPort,
      @Nullable String cabinet,
      @Nullable String switchName,
      long day,
      long count,
      long episodes,
      long firstNs,
      long lastNs,
      boolean stuck,
      boolean stuckOnFaults,
      long linkFaults,
      String byType) {}

  private Counts() {}

  public static List<Count> of(Events events, Key... keys) {
    List<Count> counts = new ArrayList<>();
    forEach(events, List.of(keys), counts::add);
    return counts;
  }

  /** If the first of the keys is the day, the rows go by date. */
  public static void forEach(Events events, List<Key> keys, Consumer<Count> action) {
    List<String> columns = keys.stream().distinct().map(key -> key.column).toList();
    String sql =
        COUNTS.formatted(
            String.join(", ", columns),
            cells(events, keys),
            episodes(events, keys),
            Events.isOneOf(LINK_FAULTS),
            Events.isOneOf(OTHER_FAULTS),
            columns.stream()
                .map("t.%1$s IS NOT DISTINCT FROM e.%1$s"::formatted)
                .collect(Collectors.joining(" AND ")),
            keys.get(0) == Key.DAY ? "any_day," : "",
            Long.MAX_VALUE,
            Stream.concat(columns.stream(), Stream.of("type"))
                .distinct()
                .collect(Collectors.joining(", ")));
    events.data().forEach(Line.class, line -> action.accept(count(line)), sql);
  }

  /** With days there would be nearly as many cells as events, so ports stay apart only if asked. */
  private static String cells(Events events, List<Key> keys) {
    if (!keys.contains(Key.DAY)) {
      return events.cells();
    }
    String place =
        keys.contains(Key.PORT) || keys.contains(Key.LINK)
            ? "port_id"
            : keys.stream().map(key -> key.column).collect(Collectors.joining(", "));
    return events.cells(place, day(keys, "time_ns"));
  }

  /** An episode is its node's, and counts once for each port that it touched. */
  private static String episodes(Events events, List<Key> keys) {
    String day = day(keys, "start_ns");
    return keys.contains(Key.PORT) || keys.contains(Key.LINK)
        ? EPISODES.formatted("port_id", day, events.touches(), "node_id, port_id, link_id")
        : EPISODES.formatted("node_id", day, events.episodes(), "node_id");
  }

  private static String day(List<Key> keys, String timeNs) {
    return keys.contains(Key.DAY) ? timeNs + " // 86400000000000" : "0";
  }

  private static Count count(Line line) {
    Map<String, Long> byType = new LinkedHashMap<>();
    Stream.of(line.byType.split(",", -1))
        .map(part -> part.split(" ", 2))
        .map(words -> Map.entry(words[1], Long.valueOf(words[0])))
        .sorted(GREATEST_FIRST)
        .forEachOrdered(part -> byType.put(part.getKey(), part.getValue()));
    return new Count(
        line.type,
        new Place(line.node, line.port, line.peer, line.peerPort),
        line.cabinet,
        line.switchName,
        LocalDate.ofEpochDay(line.day),
        line.count,
        line.episodes,
        line.firstNs,
        line.lastNs,
        line.stuck,
        line.stuckOnFaults,
        line.linkFaults,
        Collections.unmodifiableMap(byType));
  }
}
