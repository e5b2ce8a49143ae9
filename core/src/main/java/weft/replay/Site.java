package weft.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.fabric.Terminal;
import weft.scenario.Job;
import weft.scenario.Layout;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Servers;
import weft.sim.Settings;
import weft.sim.Task;
import weft.units.Human;

/**
 * A fabric, and the job's place on it.
 *
 * @param terminals by rank
 */
record Site(Fabric fabric, Spread spread, List<Terminal> terminals) {
  private static final int USUAL_RADIX = 36;
  private static final int LARGE_RADIX = 64;

  /** A full fat-tree with room for so many hosts, for a run that does not say what it ran on. */
  static Fabric assumedFabric(int hosts, double bytesPerSecond) {
    int radix = hosts <= USUAL_RADIX * USUAL_RADIX * USUAL_RADIX / 4 ? USUAL_RADIX : LARGE_RADIX;
    int levels = hosts <= radix * radix / 2 ? 2 : 3;
    int perPod = levels == 2 ? radix / 2 : radix * radix / 4;
    int pods = Math.min(radix, Math.max(2, (hosts - 1) / perPod + 1));
    return FatTree.parse(
        String.format(
            Locale.ROOT,
            "fat-tree:radix=%d,levels=%d,pods=%d,rate=%.0fb/s",
            radix,
            levels,
            pods,
            bytesPerSecond * Byte.SIZE));
  }

  /** The run's own hosts if the fabric has them all, and else its first ones. */
  static Placement usualPlacement(Fabric fabric, Spread spread) {
    return !spread.names().isEmpty()
            && spread.names().stream().noneMatch(name -> fabric.terminalsOf(name).isEmpty())
        ? new Placement.Hosts(spread.names())
        : Placement.Rule.CONTIGUOUS;
  }

  static Site of(Fabric fabric, Spread spread, Placement placement, long seed) {
    int room =
        placement instanceof Placement.Hosts named ? named.names().size() : fabric.hosts().size();
    if (room < spread.hosts()) {
      throw new WeftException(
          "the job needs %s, and the %s has %s; give it more, or more --ranks-per-node"
              .formatted(
                  Human.count(spread.hosts(), "host"),
                  placement instanceof Placement.Hosts ? "placement" : "fabric",
                  Human.count(room)));
    }
    Settings settings = Settings.DEFAULTS.withSeed(seed);
    Scenario empty = new Scenario(fabric, settings, Servers.NONE, List.of(), null);
    return in(claiming(empty, spread, placement), spread);
  }

  /** The scenario with one more job, which only holds hosts. */
  static Scenario claiming(Scenario scenario, Spread spread, Placement placement) {
    List<Job> jobs = new ArrayList<>(scenario.jobs());
    jobs.add(
        new Job("replayed", Pattern.PAIRS, spread.hosts(), 1, 1, 0, placement, 0, Task.UNLIMITED));
    return new Scenario(
        scenario.fabric(),
        scenario.settings(),
        scenario.servers(),
        jobs,
        scenario.window(),
        scenario.drainBytesPerSecond());
  }

  /** On the hosts of the scenario's last job. A host's ranks take turns over its adapters. */
  static Site in(Scenario scenario, Spread spread) {
    List<String> hosts = Layout.of(scenario).hosts(scenario.jobs().size() - 1);
    if (hosts.size() < spread.hosts()) {
      throw new WeftException("the placement names a host twice; list each once");
    }
    int[] placed = new int[spread.hosts()];
    List<Terminal> terminals = new ArrayList<>();
    for (int host : spread.hostOf()) {
      List<Terminal> adapters = scenario.fabric().terminalsOf(hosts.get(host));
      terminals.add(adapters.get(placed[host]++ % adapters.size()));
    }
    return new Site(scenario.fabric(), spread, terminals);
  }

  /** The mean of its ranks' links. */
  double bytesPerSecond() {
    return terminals.stream()
            .mapToLong(terminal -> fabric.channels().get(terminal.channel()).bitsPerSecond())
            .average()
            .orElseThrow()
        / Byte.SIZE;
  }

  Stage stage(Trace trace, double efficiency) {
    Settings settings = Stage.settings(bytesPerSecond(), trace.bytesBetween(spread) / efficiency);
    return Stage.alone(fabric, settings, spread, terminals, efficiency);
  }
}
