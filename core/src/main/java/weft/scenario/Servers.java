package weft.scenario;

import weft.sim.Task;

/**
 * The storage servers. Client n of a job uses server n modulo their count.
 *
 * @param drainBytesPerSecond how fast each takes writes, or {@link Task#UNLIMITED}
 */
public record Servers(int count, Placement placement, double drainBytesPerSecond) {
  public static final Servers NONE = new Servers(0, Placement.Rule.OWN_LEAVES, Task.UNLIMITED);

  public Servers withPlacement(Placement chosen) {
    return new Servers(count, chosen, drainBytesPerSecond);
  }
}
