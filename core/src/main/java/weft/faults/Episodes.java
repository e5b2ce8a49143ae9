package weft.faults;

/**
 * Bursts of events. An event joins the episode of the one before it, of the same node and type,
 * unless more than the merge time lies between them.
 */
public final class Episodes {
  public static final long DEFAULT_MERGE_NS = 300_000_000_000L;

  private Episodes() {}

  /**
   * A query for {@code node_id, type, start_ns}, one row for each episode. {@code node_id} is an
   * {@code id} in {@code place_nodes}, or NULL for events with no place.
   *
   * @param events {@code placed_events} (see {@link Places}), or a subquery of it in parentheses
   */
  public static String starts(String events, long mergeNs) {
    return """
        SELECT node_id, type, time_ns AS start_ns FROM %s
        QUALIFY coalesce(
          time_ns - lag(time_ns) OVER (PARTITION BY node_id, type ORDER BY time_ns) > %d, true)
        """
        .formatted(events, mergeNs);
  }

  /** A query for the rows of {@code events}, each with its episode's start as {@code start_ns}. */
  public static String members(String events, long mergeNs) {
    return """
        SELECT * EXCLUDE (opens), max(CASE WHEN opens THEN time_ns END)
          OVER (PARTITION BY node_id, type ORDER BY time_ns) AS start_ns
        FROM (SELECT *, coalesce(time_ns - lag(time_ns)
          OVER (PARTITION BY node_id, type ORDER BY time_ns) > %d, true) AS opens FROM %s)
        """
        .formatted(mergeNs, events);
  }
}
