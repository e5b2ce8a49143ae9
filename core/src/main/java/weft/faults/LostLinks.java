package weft.faults;

import java.util.List;
import weft.run.Dataset;

/** Cables that an earlier description of the fabric has, and the latest lacks. */
public final class LostLinks {
  /** Judged at a switch, whose GUID is the same in every tool's output. */
  private static final String LOST =
      """
      WITH ends AS (
        SELECT node, port, age FROM links JOIN place_fabrics USING (run, source_id)
        UNION ALL SELECT peer, peer_port, age FROM links JOIN place_fabrics USING (run, source_id)),
      latest AS (
        SELECT node, min(age) AS age FROM nodes JOIN place_fabrics USING (run, source_id)
        WHERE kind = 'switch' AND guid IS NOT NULL GROUP BY node),
      empty AS (
        SELECT node, port FROM ends JOIN latest USING (node)
        GROUP BY node, port, latest.age HAVING min(ends.age) > latest.age)
      SELECT near.name, c.port, far.name, c.peer_port
      FROM empty JOIN place_cables c USING (node, port)
      JOIN place_nodes near ON near.node = c.node JOIN place_nodes far ON far.node = c.peer
      QUALIFY row_number() OVER (
        PARTITION BY list_sort([(c.node, c.port), (c.peer, c.peer_port)])
        ORDER BY near.name, c.port) = 1
      ORDER BY 1, 2
      """;

  private LostLinks() {}

  public static List<Place> in(Dataset data) {
    Places.addTo(data);
    return data.list(Place.class, LOST);
  }
}
