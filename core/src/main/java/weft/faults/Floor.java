package weft.faults;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/**
 * The machine's cabinets or switches, each with its episodes. Those that the fabric or the jobs
 * show, and no event, are there too.
 *
 * @param unit {@code cabinet}, {@code switch}, or {@code node} where no fabric says which is which
 * @param tiles at least two; the most episodes of link faults first, then the most of all
 */
public record Floor(String unit, List<Tile> tiles) {
  private static final String CABINETS =
      """
      SELECT cabinet FROM place_nodes WHERE cabinet IS NOT NULL
      UNION SELECT regexp_extract(host, '^(c\\d+-\\d+|x\\d+)c\\d', 1) AS cabinet
      FROM (SELECT DISTINCT host FROM job_nodes) WHERE cabinet <> ''
      """;
  private static final String SWITCHES = "SELECT name FROM place_nodes WHERE kind = 'switch'";

  /** Its episodes, by type. */
  public record Tile(String name, Map<String, Long> byType) {
    public long episodes() {
      return byType.values().stream().mapToLong(Long::longValue).sum();
    }

    public long linkFaults() {
      return Counts.LINK_FAULTS.stream()
          .mapToLong(type -> byType.getOrDefault(type.label(), 0L))
          .sum();
    }
  }

  /** By cabinet if names tell cabinets; by switch if the fabric is known, or there are none. */
  public static List<Floor> of(Events events) {
    Dataset data = events.data();
    List<String> cabinets = data.list(String.class, CABINETS);
    List<String> switches = data.list(String.class, SWITCHES);
    List<Floor> floors = new ArrayList<>();
    if (cabinets.size() > 1) {
      floors.add(new Floor("cabinet", tiles(events, Key.CABINET, Count::cabinet, cabinets)));
    }
    if (floors.isEmpty() || !switches.isEmpty()) {
      String unit = switches.isEmpty() ? "node" : "switch";
      floors.add(new Floor(unit, tiles(events, Key.SWITCH, Count::switchName, switches)));
    }
    return floors.stream()
        .filter(floor -> floor.tiles.size() > 1 && floor.tiles.get(0).episodes() > 0)
        .toList();
  }

  private static List<Tile> tiles(
      Events events, Key key, Function<Count, @Nullable String> nameOf, List<String> known) {
    Map<String, Map<String, Long>> byName = new TreeMap<>();
    known.forEach(name -> byName.put(name, new TreeMap<>()));
    Counts.forEach(
        events,
        List.of(key, Key.TYPE),
        count -> {
          String name = nameOf.apply(count);
          if (name != null) {
            byName.computeIfAbsent(name, n -> new TreeMap<>()).put(count.type(), count.episodes());
          }
        });
    return byName.entrySet().stream()
        .map(entry -> new Tile(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparingLong(Tile::linkFaults).thenComparingLong(Tile::episodes).reversed())
        .toList();
  }
}
