package weft.faults;

import weft.table.TimeRange;

/**
 * Bursts of events. An event joins the episode of the one before it, of the same node and type,
 * unless more than the merge time lies between them.
 */
public final class Episodes {
  public static final long DEFAULT_MERGE_NS = 300_000_000_000L;

  private Episodes() {}

  /**
   * A query for {@code node_id, type, port_id, time_ns, opens, alone} of the lines that open an
   * episode or change its port. One that is {@code alone} is its whole episode. Types are numbered
   * by the enum {@code event_type}, which sorts and stores much faster than text.
   *
   * @param slice the lines to give; events beyond the merge time around it have no bearing on them
   */
  static String marks(String events, long mergeNs, TimeRange slice) {
    return """
        SELECT node_id, type, port_id, time_ns,
          coalesce(time_ns - lag(time_ns) OVER line > %2$s, true) AS opens,
          opens AND coalesce(lead(time_ns) OVER line - time_ns > %2$s, true) AS alone
        FROM (SELECT node_id, type::event_type AS type, port_id, time_ns FROM %1$s
          WHERE time_ns BETWEEN (%3$s)::HUGEINT - %2$s AND (%4$s)::HUGEINT + %2$s)
        WINDOW line AS (PARTITION BY node_id, type ORDER BY time_ns)
        QUALIFY (opens OR port_id <> lag(port_id) OVER line) AND time_ns BETWEEN %3$s AND %4$s
        """
        .formatted(events, mergeNs, slice.startNs(), slice.endNs());
  }

  /**
   * A query for {@code type, port_id, start_ns}: a row for each episode and each port that it
   * touched, with the time at which it first did.
   */
  static String touches(String marks) {
    return """
        SELECT type, port_id, time_ns AS start_ns FROM %1$s WHERE alone
        UNION ALL SELECT type, port_id, min(time_ns) FROM (
          SELECT type, port_id, time_ns, max(CASE WHEN opens THEN time_ns END)
            OVER (PARTITION BY node_id, type ORDER BY time_ns) AS episode
          FROM %1$s WHERE NOT alone)
        GROUP BY type, port_id, episode
        """
        .formatted(marks);
  }
}
