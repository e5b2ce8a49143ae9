package weft.interference;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weft.scenario.Job;
import weft.scenario.Pace;
import weft.scenario.Pattern;
import weft.scenario.Scenario;
import weft.scenario.Window;

/** How much time a study simulates. */
final class Sampling {
  /** A small job's window grows to hold so many operations, of all its ranks, if that is cheap. */
  private static final double OPERATIONS = 256;

  /** The ranks of an MPI job that is in step all meet the same moment, so it needs many. */
  private static final double STEPS = 16;

  private static final double CHEAP_PACKETS = 5e5;

  /** The MPI traffic that one I/O interval may hold. */
  private static final double INTERVAL_PACKETS = 2e6;

  /** Rounds of I/O this many of their lengths apart leave the fabric quiet between them. */
  private static final long APART = 4;

  private static final double HOUR_NS = 3600e9;

  private Sampling() {}

  /** The longest I/O interval that is simulated. A longer one only adds quiet time. */
  static long longestIntervalNs(Scenario scenario, long roundNs) {
    double affordableNs =
        INTERVAL_PACKETS / mpi(scenario).mapToDouble(job -> Pace.packetsPerNs(job, scenario)).sum();
    double operationNs =
        mpi(scenario).mapToDouble(job -> Pace.operationNs(job, scenario)).max().orElse(0);
    return (long)
        Math.max(APART * Math.max((double) roundNs, operationNs), Math.min(HOUR_NS, affordableNs));
  }

  /** It holds whole periods of the checkpoints that come at least every {@code longestNs}. */
  static Window window(Scenario scenario, long longestNs) {
    Window window = scenario.window() == null ? ample(scenario) : scenario.window();
    long periodNs =
        scenario.jobs().stream()
            .filter(job -> job.pattern() == Pattern.CHECKPOINT && job.intervalNs() <= longestNs)
            .filter(job -> job.intervalNs() > Pace.operationNs(job, scenario))
            .mapToLong(Job::intervalNs)
            .max()
            .orElse(1);
    return window.inPeriodsOf(periodNs);
  }

  /** What makes a trial's window less than typical of the scenario. */
  static List<String> doubts(Scenario scenario) {
    long windowNs = Window.suiting(scenario).durationNs();
    List<String> doubts = new ArrayList<>();
    for (Job job : scenario.jobs()) {
      if (job.pattern() == Pattern.CHECKPOINT && job.intervalNs() > windowNs) {
        doubts.add(job.name() + " is too rare to wait for, so its one burst weighs too much");
      } else if (isCollective(job) && 2.0 * job.intervalNs() > windowNs) {
        doubts.add(job.name() + " is seen only once or twice in some trials; lengthen duration");
      }
    }
    return doubts;
  }

  private static boolean isCollective(Job job) {
    return job.pattern().isInStep() && !job.pattern().isIo();
  }

  private static Window ample(Scenario scenario) {
    Window usual = Window.suiting(scenario);
    double wantedNs = 0;
    double packetsPerNs = 0;
    for (Job job : scenario.jobs()) {
      double cycles = Math.max(OPERATIONS / job.ranks(), isCollective(job) ? STEPS : 0);
      wantedNs = Math.max(wantedNs, cycles * Pace.cycleNs(job, scenario));
      packetsPerNs += Pace.packetsPerNs(job, scenario);
    }
    long lengthNs = (long) Math.min(Math.min(wantedNs, HOUR_NS), CHEAP_PACKETS / packetsPerNs);
    return new Window(usual.startNs(), Math.max(usual.endNs(), usual.startNs() + lengthNs));
  }

  private static Stream<Job> mpi(Scenario scenario) {
    return scenario.jobs().stream().filter(Factor.Side.MPI::has);
  }
}
