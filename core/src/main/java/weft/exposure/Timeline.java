package weft.exposure;

import java.util.List;

/** The hits anywhere in the machine, in equal slots from the first job's start to the last end. */
final class Timeline {
  private static final int MAX_SLOTS = 1 << 14;
  private static final int SLOTS_PER_JOB = 16;

  private final long startNs;
  private final long endNs;
  private final long slotNs;
  private final double[] hits;

  Timeline(List<Job> jobs) {
    startNs = jobs.isEmpty() ? 0 : jobs.get(0).startNs();
    endNs = jobs.stream().mapToLong(Job::endNs).max().orElse(0);
    double meanNs = jobs.stream().mapToDouble(Job::durationNs).average().orElse(0);
    slotNs = Math.max((endNs - startNs) / MAX_SLOTS, (long) meanNs / SLOTS_PER_JOB) + 1;
    hits = new double[slot(endNs) + 1];
  }

  void hit(long timeNs) {
    if (timeNs >= startNs && timeNs < endNs) {
      hits[slot(timeNs)]++;
    }
  }

  int slots() {
    return hits.length;
  }

  long slotNs() {
    return slotNs;
  }

  int slot(long timeNs) {
    return (int) ((timeNs - startNs) / slotNs);
  }

  long startOf(int slot) {
    return startNs + slot * slotNs;
  }

  double[] hits() {
    return hits.clone();
  }
}
