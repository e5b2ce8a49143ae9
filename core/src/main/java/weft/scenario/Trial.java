package weft.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import weft.WeftException;
import weft.fabric.Terminal;
import weft.sim.Program;
import weft.sim.Simulation;
import weft.sim.Task;

/**
 * One simulation of a scenario. Jobs that are left out keep their hosts and stay silent, so that a
 * job has the same places, partners and pauses alone as in company.
 */
public final class Trial {
  private static final int OVERTIME_STEPS_PER_WINDOW = 32;

  private final Layout layout;
  private final Window window;
  private final List<Task> tasks = new ArrayList<>();
  private final List<Integer> firstTasks = new ArrayList<>();
  private final List<Meter> meters = new ArrayList<>();
  private final Simulation simulation;

  public Trial(Scenario scenario, Predicate<Job> running, Observer observer) {
    layout = Layout.of(scenario);
    window = Window.suiting(scenario);
    layout.servers().forEach(server -> tasks.add(new Task(Program.IDLE, server.id())));
    for (int index = 0; index < scenario.jobs().size(); index++) {
      Job job = scenario.jobs().get(index);
      meters.add(new Meter(index, job, window, observer));
      addRanks(scenario, index, running.test(job));
    }
    simulation = new Simulation(scenario.fabric(), scenario.settings(), tasks);
    double anyHost = scenario.drainBytesPerSecond();
    scenario.fabric().terminals().forEach(terminal -> simulation.drainAt(terminal.id(), anyHost));
    double aServer = Math.min(anyHost, scenario.servers().drainBytesPerSecond());
    layout.servers().forEach(server -> simulation.drainAt(server.id(), aServer));
  }

  /** One outcome for each job of the scenario. */
  public static List<Outcome> run(Scenario scenario, Predicate<Job> running) {
    return new Trial(scenario, running, Observer.NONE).finish();
  }

  public Layout layout() {
    return layout;
  }

  public Window window() {
    return window;
  }

  /** To run it in steps and read its ports, before {@link #finish}. */
  public Simulation simulation() {
    return simulation;
  }

  /** The servers are the tasks from 0 on. */
  public int taskOf(int job, int rank) {
    return firstTasks.get(job) + rank;
  }

  /** Whether the window has passed, and all that began in it has ended. */
  public boolean isDone() {
    return simulation.nowNs() >= window.endNs() && meters.stream().allMatch(Meter::isDone);
  }

  /** Runs until it is done, and gives one outcome for each job of the scenario. */
  public List<Outcome> finish() {
    long stepNs = window.durationNs() / OVERTIME_STEPS_PER_WINDOW + 1;
    long timeNs = Math.max(window.endNs(), simulation.nowNs());
    while (simulation.runUntil(timeNs) && !isDone()) {
      timeNs += stepNs;
    }
    simulation.checkRoutes();
    return meters.stream().map(Meter::outcome).toList();
  }

  private void addRanks(Scenario scenario, int index, boolean running) {
    Job job = scenario.jobs().get(index);
    if (job.pattern().isIo() && layout.servers().isEmpty()) {
      throw new WeftException("job " + job.name() + " does I/O, but there are no servers");
    }
    firstTasks.add(tasks.size());
    Random partners = Dice.of(scenario, index, Dice.Use.PARTNERS);
    Stages stages = new Stages(job, tasks.size(), layout.servers().size(), partners);
    Random seeds = Dice.of(scenario, index, Dice.Use.PAUSES);
    long sharedSeed = seeds.nextLong();
    List<Terminal> terminals = layout.ranks().get(index);
    for (int rank = 0; rank < terminals.size(); rank++) {
      Pauses pauses =
          new Pauses(job, window, job.pattern().isInStep() ? sharedSeed : seeds.nextLong());
      Program program =
          running && !stages.isIdle(rank)
              ? new Repeater(rank, tasks.size(), stages, pauses, meters.get(index))
              : Program.IDLE;
      tasks.add(
          new Task(
              program,
              terminals.get(rank).id(),
              job.lane(),
              job.bytesPerSecond() / job.ranksPerNode()));
    }
  }
}
