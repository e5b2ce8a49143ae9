package weft.faults;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link that keeps going down: three times or more within a day.
 *
 * @param downs in all
 * @param mostInADay in any 24 hours
 */
public record Flapping(Place place, long downs, long mostInADay, long firstNs, long lastNs) {
  public static final int MIN_DOWNS = 3;

  /**
   * Both ends, and several sources, may report the same fall, so the fullest account stands for the
   * link. A switch that names no port may mean another link each time. A counter that was read once
   * may have taken years to rise.
   */
  private static final String LINKS =
      """
      WITH accounts AS (
        SELECT link_id, port_id, sum(count) AS downs, max(in_a_day) AS most,
          min(time_ns) AS first_ns, max(time_ns) AS last_ns
        FROM (
          SELECT link_id, port_id, code, count, time_ns,
            sum(count) OVER (PARTITION BY link_id, port_id, code ORDER BY time_ns
              RANGE BETWEEN 86399999999999 PRECEDING AND CURRENT ROW) AS in_a_day
          FROM %s WHERE type = 'link-down' AND (port IS NOT NULL OR host IS NOT NULL))
        GROUP BY link_id, port_id, code HAVING most >= %s AND last_ns > first_ns
        QUALIFY row_number() OVER (PARTITION BY link_id ORDER BY downs DESC, port_id, code) = 1)
      SELECT DISTINCT name, port, peer_name, peer_port, downs::BIGINT AS n, most::BIGINT AS peak,
        first_ns, last_ns
      FROM accounts JOIN places USING (port_id) ORDER BY peak DESC, n DESC, name, port
      """;

  private record Line(
      String node,
      @Nullable Integer port,
      @Nullable String peer,
      @Nullable Integer peerPort,
      long downs,
      long most,
      long firstNs,
      long lastNs) {}

  /** The one with the worst day first. */
  public static List<Flapping> of(Events events) {
    return events.data().list(Line.class, LINKS.formatted(events.rows(), MIN_DOWNS)).stream()
        .map(
            line ->
                new Flapping(
                    new Place(line.node, line.port, line.peer, line.peerPort),
                    line.downs,
                    line.most,
                    line.firstNs,
                    line.lastNs))
        .toList();
  }
}
