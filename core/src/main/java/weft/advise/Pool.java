package weft.advise;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.scenario.Layout;
import weft.scenario.Placement;
import weft.scenario.Scenario;

/**
 * The hosts that jobs may be sent to, and that may swap places with a server.
 *
 * @param allowed empty for all
 */
record Pool(Set<String> allowed) {
  /** Only names that Slurm and a shell take as they are get into a command. */
  boolean has(String host) {
    return host.matches("[A-Za-z0-9][A-Za-z0-9._-]*")
        && (allowed.isEmpty() || allowed.contains(host));
  }

  static List<List<String>> leaves(Fabric fabric) {
    Map<Integer, List<String>> byLeaf = new LinkedHashMap<>();
    for (String host : fabric.hosts()) {
      int leaf = fabric.leaf(fabric.terminal(host).id());
      byLeaf.computeIfAbsent(leaf, first -> new ArrayList<>()).add(host);
    }
    return List.copyOf(byLeaf.values());
  }

  static List<String> serverHosts(Scenario scenario) {
    return Layout.of(scenario).servers().stream().map(Terminal::host).toList();
  }

  /** The scenario with its servers named, so that they stay whatever else changes. */
  static Scenario withServersFixed(Scenario scenario) {
    if (scenario.servers().placement() instanceof Placement.Hosts) {
      return scenario;
    }
    Placement fixed = new Placement.Hosts(serverHosts(scenario));
    return scenario.withServers(scenario.servers().withPlacement(fixed));
  }
}
