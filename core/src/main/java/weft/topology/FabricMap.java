package weft.topology;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Node;
import weft.hosts.HostNames;
import weft.units.Human;

/** Lays a fabric out in a row for each level. Where a row would be crowded, nodes share a dot. */
public final class FabricMap {
  private static final int MAX_SWITCH_DOTS = 80;
  private static final int MAX_HOST_DOTS = 128;

  /**
   * One or more nodes of a level.
   *
   * @param x from 0 to 1
   */
  public record Dot(String label, int level, double x, List<Integer> nodes) {}

  private final Fabric fabric;
  private final List<Dot> dots = new ArrayList<>();

  // By node.
  private final int[] pod;
  private final int[] leaf;
  private final int[] dotOf;

  private FabricMap(Fabric fabric) {
    this.fabric = fabric;
    pod = IntStream.range(0, fabric.nodes().size()).toArray();
    leaf = new int[pod.length];
    dotOf = new int[pod.length];
    Arrays.fill(dotOf, -1);
    for (Channel link : fabric.channels()) {
      if (fabric.level(link.node()) == 1 && fabric.level(link.peer()) == 2) {
        int a = podOf(link.node());
        int b = podOf(link.peer());
        pod[Math.max(a, b)] = Math.min(a, b);
      }
    }
    Arrays.fill(leaf, -1);
    fabric.terminals().forEach(terminal -> leaf[terminal.node()] = fabric.leaf(terminal.id()));
  }

  /** Every node is in one dot. */
  public static List<Dot> of(Fabric fabric) {
    FabricMap map = new FabricMap(fabric);
    int levels = fabric.nodes().stream().mapToInt(node -> fabric.level(node.id())).max().orElse(0);
    IntStream.rangeClosed(1, levels).forEach(map::addSwitches);
    map.addHosts();
    return List.copyOf(map.dots);
  }

  /** A pod is what the links between the two lowest levels of switches join. */
  private int podOf(int node) {
    int at = node;
    while (pod[at] != at) {
      pod[at] = pod[pod[at]];
      at = pod[at];
    }
    return at;
  }

  private void addSwitches(int level) {
    Comparator<Node> byPod = Comparator.comparingInt(node -> level <= 2 ? podOf(node.id()) : 0);
    List<Integer> row = nodesAt(level, byPod);
    List<List<Integer>> pods = grouped(row, this::podOf);
    boolean podsFit = level <= 2 && pods.size() > 2 && pods.size() <= MAX_SWITCH_DOTS;
    addRow(level, row.size() > MAX_SWITCH_DOTS && podsFit ? pods : chunks(row, MAX_SWITCH_DOTS));
  }

  private void addHosts() {
    Function<Integer, Integer> above = node -> leaf[node] < 0 ? -1 : dotOf[leaf[node]];
    List<Integer> row = nodesAt(0, Comparator.comparing(node -> above.apply(node.id())));
    addRow(0, row.size() > MAX_HOST_DOTS ? grouped(row, above) : chunks(row, MAX_HOST_DOTS));
  }

  private List<Integer> nodesAt(int level, Comparator<Node> order) {
    return fabric.nodes().stream()
        .filter(node -> fabric.level(node.id()) == level)
        .sorted(order.thenComparing(Node::name, HostNames.ORDER))
        .map(Node::id)
        .toList();
  }

  private void addRow(int level, List<List<Integer>> groups) {
    for (int i = 0; i < groups.size(); i++) {
      List<Integer> nodes = groups.get(i);
      nodes.forEach(node -> dotOf[node] = dots.size());
      dots.add(new Dot(label(nodes, level), level, (i + 0.5) / groups.size(), nodes));
    }
  }

  private String label(List<Integer> nodes, int level) {
    String first = Links.name(fabric, nodes.get(0));
    return nodes.size() == 1
        ? first
        : "%s %s, %s to %s"
            .formatted(
                Human.count(nodes.size()),
                level == 0 ? "adapters" : "switches",
                first,
                Links.name(fabric, nodes.get(nodes.size() - 1)));
  }

  private static List<List<Integer>> grouped(List<Integer> row, Function<Integer, Integer> key) {
    return List.copyOf(
        row.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values());
  }

  private static List<List<Integer>> chunks(List<Integer> row, int limit) {
    int size = Math.max(1, (row.size() + limit - 1) / limit);
    return IntStream.iterate(0, start -> start < row.size(), start -> start + size)
        .mapToObj(start -> row.subList(start, Math.min(row.size(), start + size)))
        .toList();
  }
}
