package weft.scenario;

import java.util.List;
import weft.fabric.FatTree;
import weft.sim.Settings;
import weft.sim.Task;

/** Synthetic scenarios for tests. */
public final class Scenarios {
  private Scenarios() {}

  public static Job job(
      Pattern pattern, int nodes, long bytes, long intervalNs, Placement placement) {
    return new Job(
        pattern.label(), pattern, nodes, 1, bytes, intervalNs, placement, 0, Task.UNLIMITED);
  }

  /** The servers have their own leaves. */
  public static Scenario on(String fabric, int servers, Job... jobs) {
    return new Scenario(
        FatTree.parse(fabric),
        Settings.DEFAULTS,
        new Servers(servers, Placement.Rule.OWN_LEAVES, Task.UNLIMITED),
        List.of(jobs),
        null);
  }
}
