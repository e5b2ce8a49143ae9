package weft.predict;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import weft.faults.Places;
import weft.learn.Feature;
import weft.run.Dataset;
import weft.table.EventType;

/**
 * What each link logged, day by day, and the features that follow from it at the end of a day. A
 * link is a port where events name one, and else a node.
 */
final class LinkHistory {
  static final long DAY_NS = 86_400_000_000_000L;
  static final int LONGEST_DAYS = 30;

  private static final int[] WINDOW_DAYS = {1, 7, LONGEST_DAYS};
  private static final DailyCounts NONE = new DailyCounts();
  private static final Set<EventType> OF_LINKS =
      EnumSet.range(EventType.LINK_DOWN, EventType.CONGESTION);
  private static final String BY_DAY =
      """
      SELECT port_id, node_id, name, port, type, ((time_ns - ?) // ?)::INTEGER AS day,
        sum(greatest(count, 1))::DOUBLE
      FROM placed_events WHERE node IS NOT NULL AND time_ns >= 0
      GROUP BY ALL ORDER BY day, port_id, type
      """;

  private record Logged(
      int portId,
      int nodeId,
      String name,
      @Nullable Integer port,
      String type,
      int day,
      double n) {}

  /** A link at the end of a day. */
  record LinkDay(Link link, int day) {}

  static final class Link {
    final String name;
    final DailyCounts failures = new DailyCounts();
    private final DailyCounts nodeFailures;
    private final Map<EventType, DailyCounts> byType = new EnumMap<>(EventType.class);

    /** When it first showed itself to be a link. */
    int firstDay = Integer.MAX_VALUE;

    private Link(String name, DailyCounts nodeFailures) {
      this.name = name;
      this.nodeFailures = nodeFailures;
    }
  }

  private final Set<EventType> failing;
  private final Map<Integer, Link> links = new LinkedHashMap<>();
  private final Map<Integer, DailyCounts> failuresByNode = new HashMap<>();
  private final DailyCounts failures = new DailyCounts();
  private final DailyCounts events = new DailyCounts();
  private final Set<EventType> types = EnumSet.noneOf(EventType.class);
  private int lastDay;

  /**
   * @param failing the types that count as a failure
   * @param startNs when day 0 starts; not after the Unix epoch
   */
  LinkHistory(Dataset data, Set<EventType> failing, long startNs) {
    this.failing = failing;
    Places.addTo(data);
    data.forEach(Logged.class, this::add, BY_DAY, startNs, DAY_NS);
  }

  /** In the order in which they first logged anything. */
  List<Link> links() {
    return links.values().stream().filter(link -> link.firstDay <= lastDay).toList();
  }

  int lastDay() {
    return lastDay;
  }

  /** Those that have events. */
  Set<EventType> types() {
    return types;
  }

  /** False in a long gap, as between a line with a wrong year and the rest. */
  boolean covers(int day) {
    return events.activeDays(day, LONGEST_DAYS) > 0;
  }

  /** With counts for each of {@code counted}. */
  List<Feature> features(List<LinkDay> rows, Set<EventType> counted) {
    Map<String, ToDoubleFunction<LinkDay>> formulas = new LinkedHashMap<>();
    formulas.put("days_since_failure", row -> row.link.failures.daysSinceLast(row.day));
    for (int days : WINDOW_DAYS) {
      String window = "_" + days + "d";
      if (days > 1) {
        formulas.put("failing_days" + window, row -> row.link.failures.activeDays(row.day, days));
      }
      for (EventType type : counted) {
        formulas.put(
            type.label().replace('-', '_') + window,
            row -> row.link.byType.getOrDefault(type, NONE).sum(row.day, days));
      }
      if (days < LONGEST_DAYS) {
        formulas.put(
            "failures_on_other_ports" + window,
            row -> row.link.nodeFailures.sum(row.day, days) - row.link.failures.sum(row.day, days));
        formulas.put(
            "failures_on_other_nodes" + window,
            row -> failures.sum(row.day, days) - row.link.nodeFailures.sum(row.day, days));
      }
    }
    List<Feature> features = new ArrayList<>();
    formulas.forEach((name, of) -> features.add(Feature.numbers(name, rows, of::applyAsDouble)));
    return features;
  }

  private void add(Logged logged) {
    EventType type = EventType.named(logged.type).orElse(EventType.OTHER);
    Link link =
        links.computeIfAbsent(
            logged.portId,
            id ->
                new Link(
                    logged.port == null ? logged.name : logged.name + ":" + logged.port,
                    failuresByNode.computeIfAbsent(logged.nodeId, node -> new DailyCounts())));
    link.byType.computeIfAbsent(type, unseen -> new DailyCounts()).add(logged.day, logged.n);
    events.add(logged.day, logged.n);
    types.add(type);
    lastDay = logged.day;
    if (failing.contains(type) || OF_LINKS.contains(type)) {
      link.firstDay = Math.min(link.firstDay, logged.day);
    }
    if (failing.contains(type)) {
      link.failures.add(logged.day, logged.n);
      link.nodeFailures.add(logged.day, logged.n);
      failures.add(logged.day, logged.n);
    }
  }
}
