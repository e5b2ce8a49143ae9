package weft.predict.congestion;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.exposure.Job;

/**
 * The machine as it stood at one moment, which only moves forward. What a job met, and how long it
 * ran, enter the history when it ends and no sooner.
 */
final class Replay {
  /**
   * Some running jobs.
   *
   * @param jobs a job counts once for each neighbourhood that it shares
   * @param app of the one whose application had the worst history when it started
   * @param appHistory that history; NaN if there is no job
   */
  record Company(int jobs, @Nullable String app, float appHistory) {}

  private final Site site;
  private final List<Job> jobs;
  private final History history = new History();
  private final float[] appHistory;
  private final IntComparator worstLast;
  private final IntHeapPriorityQueue ending;
  private final IntSortedSet running;
  private final Int2ObjectOpenHashMap<IntSortedSet> runningIn = new Int2ObjectOpenHashMap<>();
  private long runningNodes;
  private int started;

  Replay(Site site) {
    this.site = site;
    jobs = site.jobs();
    appHistory = new float[jobs.size()];
    worstLast = (a, b) -> orByIndex(Float.compare(appHistory[a], appHistory[b]), a, b);
    running = new IntRBTreeSet(worstLast);
    ending =
        new IntHeapPriorityQueue(
            (a, b) -> orByIndex(Long.compare(jobs.get(a).endNs(), jobs.get(b).endNs()), a, b));
  }

  /** Jobs that start at that very moment have not started yet. */
  void advanceTo(long timeNs) {
    while (started < jobs.size() && jobs.get(started).startNs() < timeNs) {
      start(started++);
    }
    endUpTo(timeNs);
  }

  /** Of the jobs that start at the same moment, those before it in the schedule have started. */
  void advanceToStartOf(int job) {
    while (started < job) {
      start(started++);
    }
    endUpTo(jobs.get(job).startNs());
  }

  History history() {
    return history;
  }

  long runningNodes() {
    return runningNodes;
  }

  Company everywhere() {
    return company(running.size(), running.isEmpty() ? -1 : running.lastInt());
  }

  Company within(IntSet neighbourhoods) {
    int count = 0;
    int worst = -1;
    for (int neighbourhood : neighbourhoods.toIntArray()) {
      IntSortedSet there = runningIn.get(neighbourhood);
      if (there != null && !there.isEmpty()) {
        count += there.size();
        int last = there.lastInt();
        worst = worst < 0 || worstLast.compare(last, worst) > 0 ? last : worst;
      }
    }
    return company(count, worst);
  }

  private Company company(int count, int worst) {
    return worst < 0
        ? new Company(0, null, Float.NaN)
        : new Company(count, jobs.get(worst).app(), appHistory[worst]);
  }

  private void start(int index) {
    Job job = jobs.get(index);
    endUpTo(job.startNs());
    float known = history.ofApp(Request.of(job));
    appHistory[index] = Float.isNaN(known) ? 0 : known;
    running.add(index);
    runningNodes += job.nodes();
    for (int neighbourhood : site.neighbourhoods().of(index).toIntArray()) {
      runningIn.computeIfAbsent(neighbourhood, first -> new IntRBTreeSet(worstLast)).add(index);
    }
    if (site.hasEnded(index)) {
      ending.enqueue(index);
    }
  }

  private void endUpTo(long timeNs) {
    while (!ending.isEmpty() && jobs.get(ending.firstInt()).endNs() <= timeNs) {
      int index = ending.dequeueInt();
      Job job = jobs.get(index);
      running.remove(index);
      runningNodes -= job.nodes();
      for (int neighbourhood : site.neighbourhoods().of(index).toIntArray()) {
        runningIn.get(neighbourhood).remove(index);
      }
      if (site.isOnRecord(index)) {
        history.add(Request.of(job), job.hours(), site.outcomes().met().get(index));
      }
    }
  }

  private static int orByIndex(int order, int a, int b) {
    return order != 0 ? order : Integer.compare(a, b);
  }
}
