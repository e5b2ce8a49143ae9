package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntIterable;
import java.util.Arrays;
import java.util.List;

/**
 * The hits anywhere in the machine, from the first job's start to the last end. Time is cut into
 * slots, which are short beside a job, and those are gathered into blocks, which are long beside
 * one. Intervals take blocks to be independent, and nothing within a block.
 */
final class Timeline {
  private static final int MAX_SLOTS = 1 << 14;
  private static final int SLOTS_PER_JOB = 16;
  private static final int JOBS_PER_BLOCK = 2;
  private static final int MIN_BLOCKS = 32;
  private static final int MAX_BLOCKS = 256;

  private final List<Job> jobs;
  private final long startNs;
  private final long endNs;
  private final long slotNs;
  private final int slotsPerBlock;
  private final double[] hits;

  Timeline(List<Job> jobs) {
    this.jobs = jobs;
    startNs = jobs.isEmpty() ? 0 : jobs.get(0).startNs();
    endNs = jobs.stream().mapToLong(Job::endNs).max().orElse(0);
    long spanNs = endNs - startNs;
    double meanNs = jobs.stream().mapToDouble(Job::durationNs).average().orElse(0);
    slotNs =
        1 + within(meanNs / SLOTS_PER_JOB, spanNs / MAX_SLOTS, spanNs / MIN_BLOCKS / SLOTS_PER_JOB);
    hits = new double[slot(endNs) + 1];
    // The run time of the job that one finds at a random moment, which short jobs do not lower.
    double foundNs =
        jobs.stream().mapToDouble(job -> Math.pow((double) job.durationNs(), 2)).average().orElse(0)
            / Math.max(1, meanNs);
    long blockNs = within(JOBS_PER_BLOCK * foundNs, spanNs / MAX_BLOCKS, spanNs / MIN_BLOCKS);
    slotsPerBlock = (int) Math.max(1, blockNs / slotNs);
  }

  void hit(long timeNs) {
    if (timeNs >= startNs && timeNs < endNs) {
      hits[slot(timeNs)]++;
    }
  }

  boolean isQuiet() {
    return Arrays.stream(hits).sum() == 0;
  }

  /** By slot. */
  double[] hits() {
    return hits.clone();
  }

  int slotsPerBlock() {
    return slotsPerBlock;
  }

  int blocks() {
    return (hits.length - 1) / slotsPerBlock + 1;
  }

  /** The one that holds the middle of its run. */
  int block(Job job) {
    return slot(job.startNs() + job.durationNs() / 2) / slotsPerBlock;
  }

  /** By slot, of some of the jobs. */
  double[] nodeHours(IntIterable members) {
    double[] nodeHours = new double[hits.length];
    long[] arriving = new long[hits.length];
    members.forEach(
        (int member) -> {
          Job job = jobs.get(member);
          change(job.startNs(), job.nodes(), nodeHours, arriving);
          change(job.endNs(), -job.nodes(), nodeHours, arriving);
        });
    long nodes = 0;
    for (int slot = 0; slot < nodeHours.length; slot++) {
      nodeHours[slot] += nodes * (slotNs / Job.NS_PER_HOUR);
      nodes += arriving[slot];
    }
    return nodeHours;
  }

  /** Books the rest of the slot at once, and leaves the later slots to a running sum. */
  private void change(long timeNs, int nodes, double[] nodeHours, long[] arriving) {
    long restNs = slotNs - (timeNs - startNs) % slotNs;
    nodeHours[slot(timeNs)] += nodes * (restNs / Job.NS_PER_HOUR);
    arriving[slot(timeNs)] += nodes;
  }

  private int slot(long timeNs) {
    return (int) ((timeNs - startNs) / slotNs);
  }

  private static long within(double value, long least, long most) {
    return Math.max(least, Math.min(most, (long) value));
  }
}
