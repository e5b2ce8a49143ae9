package weft.topology;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import weft.run.Dataset;
import weft.table.RouteRow;
import weft.table.RowSink;

/** Reads the forwarding tables of one source of a data set. */
final class StoredRoutes {
  private static final String NAMES =
      """
      SELECT (hash(name) >> 1)::BIGINT, name FROM (
        SELECT DISTINCT node AS name FROM routes UNION SELECT DISTINCT destination FROM routes)
      """;

  /** Tables repeat a few thousand names millions of times, and text is slow to fetch. */
  private static final String ROUTES =
      "SELECT (hash(node) >> 1)::BIGINT, (hash(destination) >> 1)::BIGINT, port FROM routes";

  private record Name(long hash, String text) {}

  private StoredRoutes() {}

  static void read(Dataset data, String run, int sourceId, RowSink rows) {
    Long2ObjectMap<String> names = new Long2ObjectOpenHashMap<>();
    data.forEach(Name.class, name -> names.put(name.hash, name.text), NAMES);
    data.query(
        routes -> {
          while (routes.next()) {
            String node = names.get(routes.getLong(1));
            rows.add(new RouteRow(node, names.get(routes.getLong(2)), routes.getInt(3)));
          }
        },
        ROUTES + " WHERE run = ? AND source_id = ?",
        run,
        sourceId);
  }
}
