package weft.replay;

import java.util.List;
import java.util.function.Consumer;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.scenario.Job;
import weft.scenario.Layout;
import weft.scenario.Observer;
import weft.scenario.Pace;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Trial;
import weft.scenario.Window;
import weft.sim.Simulation;

/**
 * A scenario's jobs as neighbours of the replayed one.
 *
 * @param running those of the scenario's jobs that do more than hold hosts
 */
record Company(Scenario scenario, List<Job> running, Site site) {
  /** Long enough for a queue to change between two transfers of the job. */
  private static final long MOST_IDLE_NS = 20_000;

  static Company of(
      Scenario given,
      Fabric fabric,
      Spread spread,
      Placement placement,
      long seed,
      Consumer<String> remarks) {
    Scenario others =
        new Scenario(
            fabric,
            given.settings().withSeed(seed),
            given.servers(),
            given.jobs(),
            given.window(),
            given.drainBytesPerSecond());
    others = others.withWindow(Window.suiting(others));
    Site sharing = Site.of(fabric, spread, placement, seed);
    Layout.of(others);
    Scenario all = Site.claiming(others, spread, placement);
    try {
      return new Company(all, others.jobs(), Site.in(all, spread));
    } catch (WeftException noRoom) {
      // Each fits alone, as the two lines above have shown.
      remarks.accept("the scenario leaves too few hosts free, so the job shares its hosts' links");
      return new Company(others, others.jobs(), sharing);
    }
  }

  /** With the neighbours at work and their queues full, or with them silent. */
  Stage stage(double efficiency, boolean together) {
    Trial trial = new Trial(scenario, job -> together && running.contains(job), Observer.NONE);
    Simulation simulation = trial.simulation();
    simulation.runUntil(trial.window().startNs());
    return new Stage(
        simulation,
        site.spread(),
        site.terminals(),
        efficiency,
        periodNs() > 0 ? Stage.NEVER_SKIP : MOST_IDLE_NS,
        0);
  }

  double packetsPerNs() {
    return running.stream().mapToDouble(job -> Pace.packetsPerNs(job, scenario)).sum();
  }

  /** Of the rarest checkpoint; 0 if all neighbours are steady. */
  long periodNs() {
    return running.stream()
        .filter(job -> job.pattern() == Pattern.CHECKPOINT)
        .mapToLong(Job::intervalNs)
        .reduce(0, Math::max);
  }
}
