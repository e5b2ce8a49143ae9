package weft.scenario;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.fabric.Fabric;
import weft.sim.Settings;
import weft.sim.Task;

/**
 * Jobs and servers on a fabric. The settings' seed decides all that is random.
 *
 * @param window null to have {@link Window#suiting} choose one
 * @param drainBytesPerSecond how fast every host takes packets, or {@link Task#UNLIMITED}
 */
public record Scenario(
    Fabric fabric,
    Settings settings,
    Servers servers,
    List<Job> jobs,
    @Nullable Window window,
    double drainBytesPerSecond) {
  public Scenario(
      Fabric fabric, Settings settings, Servers servers, List<Job> jobs, @Nullable Window window) {
    this(fabric, settings, servers, jobs, window, Task.UNLIMITED);
  }

  public Scenario withSettings(Settings chosen) {
    return new Scenario(fabric, chosen, servers, jobs, window, drainBytesPerSecond);
  }

  public Scenario withSeed(long seed) {
    return withSettings(settings.withSeed(seed));
  }

  public Scenario withServers(Servers chosen) {
    return new Scenario(fabric, settings, chosen, jobs, window, drainBytesPerSecond);
  }

  public Scenario withJobs(UnaryOperator<Job> change) {
    return new Scenario(
        fabric, settings, servers, jobs.stream().map(change).toList(), window, drainBytesPerSecond);
  }

  public Scenario withWindow(@Nullable Window chosen) {
    return new Scenario(fabric, settings, servers, jobs, chosen, drainBytesPerSecond);
  }
}
