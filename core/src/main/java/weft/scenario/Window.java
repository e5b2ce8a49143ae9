package weft.scenario;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The stretch of simulated time that is measured. Queues fill before it, and the jobs go on after
 * it until the operations that began in it are over.
 */
public record Window(long startNs, long endNs) {
  private static final double LEAST_WARM_UP_NS = 20_000;
  private static final double LEAST_NS = 200_000;
  private static final double WARM_UP_OPERATIONS = 2;
  private static final double OPERATIONS = 6;

  /** A few seconds of work. A longer operation or pause is seen once, or in part. */
  private static final double PACKETS = 4e6;

  public long durationNs() {
    return endNs - startNs;
  }

  /** Lengthened, if need be, to hold a whole number of these. */
  public Window inPeriodsOf(long periodNs) {
    long periods = -Math.floorDiv(-durationNs(), periodNs);
    return new Window(startNs, startNs + periods * periodNs);
  }

  /**
   * The scenario's own, or one that holds several operations of each job and its longest pause. It
   * holds whole periods of a checkpoint. If one period is too long to simulate, it holds one burst
   * and no more than the other jobs need.
   */
  public static Window suiting(Scenario scenario) {
    if (scenario.window() != null) {
      return scenario.window();
    }
    List<Job> jobs = scenario.jobs();
    double operationNs = most(jobs, job -> Pace.operationNs(job, scenario));
    double budgetNs =
        PACKETS / jobs.stream().mapToDouble(job -> Pace.packetsPerNs(job, scenario)).sum();
    double affordableNs = Math.max(operationNs, budgetNs);
    double periodNs = most(jobs, job -> pausesBetweenBursts(job, scenario) ? job.intervalNs() : 0);
    List<Job> steady = jobs.stream().filter(job -> !pausesBetweenBursts(job, scenario)).toList();

    // A burst that meets an empty fabric needs no earlier one.
    double settlingNs = WARM_UP_OPERATIONS * most(steady, job -> Pace.operationNs(job, scenario));
    long startNs = (long) Math.min(budgetNs / 2, Math.max(LEAST_WARM_UP_NS, settlingNs));
    boolean rare = periodNs > affordableNs;
    double wantedNs = most(rare ? steady : jobs, job -> wantedNs(job, scenario));
    double lengthNs = Math.max(operationNs, Math.min(affordableNs, wantedNs));
    Window window = new Window(startNs, startNs + (long) lengthNs);
    return periodNs > 0 && !rare ? window.inPeriodsOf((long) periodNs) : window;
  }

  private static double wantedNs(Job job, Scenario scenario) {
    double operationsNs = OPERATIONS * Pace.operationNs(job, scenario);
    return Math.max(LEAST_NS, Math.max(operationsNs, Pace.cycleNs(job, scenario)));
  }

  private static boolean pausesBetweenBursts(Job job, Scenario scenario) {
    return job.pattern() == Pattern.CHECKPOINT
        && job.intervalNs() > Pace.operationNs(job, scenario);
  }

  private static double most(List<Job> jobs, ToDoubleFunction<Job> amount) {
    return jobs.stream().mapToDouble(amount).max().orElse(0);
  }
}
