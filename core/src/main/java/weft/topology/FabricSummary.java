package weft.topology;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Node;
import weft.fabric.Terminal;

/**
 * The size and health of a fabric.
 *
 * @param links cables, each once
 * @param oversubscription the rate of the hosts below over that of the links up, at the worst leaf
 *     or upper level; null with one level or unknown rates
 * @param hosts those with a name
 * @param unnamedAdapters adapters of hosts that never replaced the vendor's description
 */
public record FabricSummary(
    long switches,
    long adapters,
    int links,
    int levels,
    @Nullable Double oversubscription,
    long hosts,
    long unnamedAdapters,
    boolean hasTables,
    List<Finding> findings) {

  public static FabricSummary of(Fabric fabric) {
    long switches = fabric.nodes().stream().filter(Node::isSwitch).count();
    List<Terminal> unnamed =
        fabric.terminals().stream().filter(t -> fabric.nodeRow(t.node()).host() == null).toList();
    long unnamedAdapters = unnamed.stream().map(Terminal::node).distinct().count();
    return new FabricSummary(
        switches,
        fabric.nodes().size() - switches,
        fabric.channels().size() / 2,
        fabric.nodes().stream().mapToInt(node -> fabric.level(node.id())).max().orElse(0),
        oversubscription(fabric),
        fabric.hosts().size() - unnamedAdapters,
        unnamedAdapters,
        fabric.hasTables(),
        Stream.concat(LinkFindings.of(fabric).stream(), RouteFindings.of(fabric).stream())
            .sorted(Comparator.comparing(Finding::kind))
            .toList());
  }

  private static @Nullable Double oversubscription(Fabric fabric) {
    Map<Integer, List<Channel>> uplinks = Links.uplinks(fabric);
    if (uplinks.isEmpty()
        || uplinks.values().stream()
            .flatMap(List::stream)
            .anyMatch(c -> fabric.cable(c.id()).bitsPerS() == null)) {
      return null;
    }
    double[] hostRate = new double[fabric.nodes().size()];
    for (Terminal terminal : fabric.terminals()) {
      hostRate[fabric.leaf(terminal.id())] +=
          fabric.channels().get(terminal.channel()).bitsPerSecond();
    }
    double worst = 0;
    double ofLeaves = 0;
    Map<Integer, Double> upFromLevel = new HashMap<>();
    for (var entry : uplinks.entrySet()) {
      int node = entry.getKey();
      double up = entry.getValue().stream().mapToDouble(Channel::bitsPerSecond).sum();
      upFromLevel.merge(fabric.level(node), up, Double::sum);
      if (fabric.level(node) == 1) {
        worst = Math.max(worst, hostRate[node] / up);
        ofLeaves += hostRate[node];
      }
    }
    for (double up : upFromLevel.values()) {
      worst = Math.max(worst, ofLeaves / up);
    }
    return Math.round(worst * 1000) / 1000.0;
  }
}
