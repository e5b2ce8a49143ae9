import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.fabric.FatTree;
import weft.run.RunWriter;
import weft.table.EventRow;
import weft.table.EventType;
import weft.table.RowSink;

/**
 * Writes a synthetic year of events on a fat-tree of 8,192 hosts. A fifth are the errors of one
 * port; the rest are spread so thinly that few merge. Arguments: RUN EVENTS.
 */
public class Storms {
  static final long START_NS = 1_735_689_600_000_000_000L;
  static final long YEAR_NS = 365 * 86_400_000_000_000L;
  static final Fabric FABRIC = FatTree.parse("fat-tree:radix=32");

  public static void main(String[] args) {
    try (RunWriter run = RunWriter.create(Path.of(args[0]), List.of(), Map.of(), false)) {
      run.addSource("synthetic", List.of(), "", sink -> {
        FabricRows.write(FABRIC, sink);
        events(Long.parseLong(args[1]), sink);
      });
      run.commit();
    }
  }

  static void events(long count, RowSink sink) {
    SplittableRandom random = new SplittableRandom(1);
    List<Channel> ports = FABRIC.channels();
    List<String> nodes = FABRIC.nodes().stream().map(n -> FABRIC.nodeRow(n.id()).node()).toList();
    EventType[] types = EventType.values();
    for (long i = 0; i < count; i++) {
      boolean storm = i % 5 == 0;
      Channel at = ports.get(storm ? 0 : random.nextInt(ports.size()));
      EventType type = storm ? EventType.LINK_ERROR : types[random.nextInt(types.length)];
      long timeNs = START_NS + i * (YEAR_NS / count) + random.nextInt(1_000_000_000);
      sink.add(new EventRow(
          timeNs, nodes.get(at.node()), at.port(), type.label(), null, 1, null, null, null, null,
          null, false));
    }
  }
}
