package weft.topology;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Terminal;

/** The parts of a fabric between which no cables lead. An adapter forwards nothing. */
final class Islands {
  private final Fabric fabric;
  private final int[] root;

  Islands(Fabric fabric) {
    this.fabric = fabric;
    root = new int[fabric.nodes().size()];
    Arrays.setAll(root, node -> node);
    for (Channel channel : fabric.channels()) {
      if (Links.joinsSwitches(fabric, channel)) {
        root[find(channel.node())] = find(channel.peer());
      }
    }
    Arrays.setAll(root, this::find);
  }

  boolean join(int oneSwitch, int another) {
    return root[oneSwitch] == root[another];
  }

  /** The terminals of each, the largest first. */
  List<List<Terminal>> terminals() {
    return fabric.terminals().stream()
        .collect(
            Collectors.groupingBy(
                t -> root[fabric.leaf(t.id())], TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(island -> -island.size()))
        .toList();
  }

  private int find(int node) {
    int at = node;
    while (root[at] != at) {
      root[at] = root[root[at]];
      at = root[at];
    }
    return at;
  }
}
