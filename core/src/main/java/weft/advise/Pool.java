package weft.advise;

import java.util.List;
import java.util.Set;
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
  /** Only names that Slurm takes as they are get into a host list. */
  boolean has(String host) {
    return host.matches("[A-Za-z0-9][A-Za-z0-9._-]*")
        && (allowed.isEmpty() || allowed.contains(host));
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
