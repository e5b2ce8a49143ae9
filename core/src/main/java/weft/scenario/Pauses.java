package weft.scenario;

import java.util.SplittableRandom;

/** When the ranks of a job begin their operations. */
final class Pauses {
  private static final double JITTER = 0.05;

  private final Job job;
  private final long firstNs;
  private final SplittableRandom random;

  /**
   * Ranks in step get the same seed. They begin so that their first operation is measured, if the
   * window is too early for the second. Others begin at random, as in a job that has run for long.
   */
  Pauses(Job job, Window window, long seed) {
    this.job = job;
    random = new SplittableRandom(seed);
    if (job.pattern().isInStep()) {
      firstNs = job.intervalNs() > window.startNs() ? window.startNs() : 0;
    } else {
      firstNs = (long) (random.nextDouble() * job.intervalNs());
    }
  }

  /** The pause before the operation with this number. */
  long beforeNs(int number, long nowNs) {
    if (number == 0) {
      return firstNs;
    }
    if (job.pattern() == Pattern.CHECKPOINT) {
      return Math.max(0, firstNs + number * job.intervalNs() - nowNs);
    }
    return Math.round(job.intervalNs() * (1 + random.nextDouble(-JITTER, JITTER)));
  }
}
