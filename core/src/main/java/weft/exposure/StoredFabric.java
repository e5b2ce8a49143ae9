package weft.exposure;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Optional;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.run.Dataset;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.RouteRow;

/** The largest fabric of a data set. */
final class StoredFabric {
  private static final String LARGEST =
      """
      SELECT run, source_id FROM nodes GROUP BY ALL
      ORDER BY count(guid) DESC, count(*) DESC, run, source_id LIMIT 1
      """;

  private static final String OF_SOURCE = " WHERE run = $1 AND source_id = $2";

  private static final String NAMES =
      """
      SELECT (hash(name) >> 1)::BIGINT, name FROM (
        SELECT DISTINCT node AS name FROM routes UNION SELECT DISTINCT destination FROM routes)
      """;

  /** Tables repeat a few thousand names millions of times, and text is slow to fetch. */
  private static final String ROUTES =
      "SELECT (hash(node) >> 1)::BIGINT, (hash(destination) >> 1)::BIGINT, port FROM routes";

  private record Source(String run, int id) {}

  private record Name(long hash, String text) {}

  private StoredFabric() {}

  static Optional<Fabric> in(Dataset data) {
    return data.list(Source.class, LARGEST).stream().findAny().map(source -> read(data, source));
  }

  private static Fabric read(Dataset data, Source source) {
    FabricRows rows = new FabricRows();
    data.forEach(NodeRow.class, rows::add, "FROM nodes" + OF_SOURCE, source.run, source.id);
    data.forEach(LinkRow.class, rows::add, "FROM links" + OF_SOURCE, source.run, source.id);
    Long2ObjectMap<String> names = new Long2ObjectOpenHashMap<>();
    data.forEach(Name.class, name -> names.put(name.hash, name.text), NAMES);
    data.query(
        routes -> {
          while (routes.next()) {
            String node = names.get(routes.getLong(1));
            rows.add(new RouteRow(node, names.get(routes.getLong(2)), routes.getInt(3)));
          }
        },
        ROUTES + OF_SOURCE,
        source.run,
        source.id);
    return rows.build();
  }
}
