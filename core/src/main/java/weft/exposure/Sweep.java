package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import weft.faults.Episodes;

/**
 * Passes over events in the order of time, with a running count for each spot. What a job met
 * between two moments is the difference of two readings of its spots' counts, so the work grows
 * with events plus jobs, never with their pairs. Only the covers of running jobs are held.
 */
final class Sweep {
  /** Takes the counts of all events at a job's spots before one of its marks. */
  interface Reader {
    void read(int job, int mark, Tally sofar);
  }

  private static final int[] NOT_RUNNING = {};

  private static final int ON_HOST = 0;
  private static final int ON_ROUTE = 1;
  private static final int HITS = 2;
  private static final int QUIET_UNTIL_NS = 3;
  private static final int FIELDS = 4;

  private final Spots spots;
  private final Reader reader;
  private final List<IntToLongFunction> marks;
  private final int[][] order;
  private final int[] done;
  private final int[][] covers;

  /** By spot, then field: side by side, since spots come in no order. */
  private final long[] state;

  private int nextMark;
  private long nextNs;

  /**
   * @param marks when to read, by job; no job's mark may lie before its previous one
   */
  Sweep(Spots spots, int jobs, List<IntToLongFunction> marks, Reader reader) {
    this.spots = spots;
    this.marks = marks;
    this.reader = reader;
    order = marks.stream().map(mark -> sorted(jobs, mark)).toArray(int[][]::new);
    done = new int[marks.size()];
    covers = new int[jobs][];
    state = new long[FIELDS * spots.count()];
    Arrays.setAll(state, at -> at % FIELDS == QUIET_UNTIL_NS ? Long.MIN_VALUE : 0);
    findNext();
  }

  /** Counts an event, and tells whether it is a hit: see {@link Tally}. */
  boolean add(long timeNs, int spot) {
    readUpTo(timeNs);
    int at = FIELDS * spot;
    state[at + (spots.isHost(spot) ? ON_HOST : ON_ROUTE)]++;
    if (timeNs < state[at + QUIET_UNTIL_NS]) {
      return false;
    }
    state[at + QUIET_UNTIL_NS] = timeNs + Episodes.DEFAULT_MERGE_NS;
    state[at + HITS]++;
    return true;
  }

  void finish() {
    readUpTo(Long.MAX_VALUE);
  }

  Exposure.Census census() {
    return new Exposure.Census(
        IntStream.range(0, spots.count()).mapToLong(this::events).sum(),
        events(Spots.EVERYWHERE),
        IntStream.range(0, spots.count()).filter(spots::isUnmapped).mapToLong(this::events).sum());
  }

  private long events(int spot) {
    return state[FIELDS * spot + ON_HOST] + state[FIELDS * spot + ON_ROUTE];
  }

  private void readUpTo(long timeNs) {
    while (nextNs <= timeNs && nextMark >= 0) {
      int job = order[nextMark][done[nextMark]++];
      int[] cover = nextMark == 0 ? spots.cover(job) : covers[job];
      covers[job] = nextMark == marks.size() - 1 ? NOT_RUNNING : cover;
      reader.read(job, nextMark, tally(cover));
      findNext();
    }
  }

  private Tally tally(int[] cover) {
    long onHosts = 0;
    long onRoutes = 0;
    long placedHits = 0;
    for (int spot : cover) {
      onHosts += state[FIELDS * spot + ON_HOST];
      onRoutes += state[FIELDS * spot + ON_ROUTE];
      placedHits += state[FIELDS * spot + HITS];
    }
    long unplacedHits = state[FIELDS * Spots.EVERYWHERE + HITS];
    return new Tally(onHosts, onRoutes, events(Spots.EVERYWHERE), placedHits, unplacedHits);
  }

  private void findNext() {
    nextMark = -1;
    nextNs = Long.MAX_VALUE;
    for (int mark = 0; mark < done.length; mark++) {
      if (done[mark] < covers.length) {
        long timeNs = marks.get(mark).applyAsLong(order[mark][done[mark]]);
        if (nextMark < 0 || timeNs < nextNs) {
          nextMark = mark;
          nextNs = timeNs;
        }
      }
    }
  }

  private static int[] sorted(int jobs, IntToLongFunction mark) {
    long[] timesNs = IntStream.range(0, jobs).mapToLong(mark).toArray();
    int[] order = IntStream.range(0, jobs).toArray();
    IntArrays.quickSort(order, (a, b) -> Long.compare(timesNs[a], timesNs[b]));
    return order;
  }
}
