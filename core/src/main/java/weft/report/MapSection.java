package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import weft.faults.Events;
import weft.faults.Floor;
import weft.run.Dataset;
import weft.units.Human;

/** Where the episodes were: by cabinet, and by switch. */
final class MapSection implements Section {
  private static final int MAX_TILES = 600;

  /**
   * One map.
   *
   * @param unit what a tile is
   * @param all how many there are, of which {@code tiles} has those with the most episodes
   */
  record Plan(String unit, int all, List<Floor.Tile> tiles) {}

  record Plans(List<Plan> plans) {}

  private final Events events;

  MapSection(Events events) {
    this.events = events;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<Plan> plans = new ArrayList<>();
    List<Finding> findings = new ArrayList<>();
    for (Floor floor : Floor.of(events)) {
      List<Floor.Tile> tiles = floor.tiles();
      plans.add(new Plan(floor.unit(), tiles.size(), tiles.stream().limit(MAX_TILES).toList()));
      findings.add(concentration(floor));
    }
    return plans.isEmpty()
        ? Optional.empty()
        : Optional.of(new Content("map", "Map", findings, new Plans(plans)));
  }

  private static Finding concentration(Floor floor) {
    List<Floor.Tile> tiles = floor.tiles();
    boolean faults = tiles.get(0).linkFaults() > 0;
    long[] episodes =
        tiles.stream().mapToLong(tile -> faults ? tile.linkFaults() : tile.episodes()).toArray();
    long all = LongStream.of(episodes).sum();
    long hit = LongStream.of(episodes).filter(count -> count > 0).count();
    String what = faults ? "episodes of link faults" : "episodes";
    String units = floor.unit() + (floor.unit().endsWith("h") ? "es" : "s");
    String spread =
        "%s of %s %s %s %s"
            .formatted(
                Human.count(hit),
                Human.count(tiles.size()),
                units,
                hit == 1 ? "has" : "have",
                what);
    if (episodes[0] == episodes[1]) {
      return Finding.note(spread + ", and none has more than " + Human.count(episodes[0]) + ".");
    }
    return Finding.note(
        spread + ". ",
        code(tiles.get(0).name()),
        " has the most: %s of %s (%s)."
            .formatted(
                Human.count(episodes[0]),
                Human.count(all),
                Human.share((double) episodes[0] / (double) all)));
  }
}
