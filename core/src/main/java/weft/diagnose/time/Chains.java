package weft.diagnose.time;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import weft.diagnose.time.Timeline.Wait;

/**
 * Follows the waits of one window back to where they began.
 *
 * <p>Two ranks were level when they last met. If one then waits for the other, the other has since
 * spent longer on something, by just that much. The wait is shared among the parts on which it
 * spent longer. What falls on its own waits is handed on in turn, so waits are taken latest first.
 *
 * <p>Waits are numbered rank by rank. Whatever reads the timelines goes in that order, since going
 * through thousands of them in the order of time would miss the processor's cache at every step.
 */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class Chains {
  private static final Part[] PARTS = Part.values();

  /** Waits below this part of the mean wait are many, yet hold under this part of the waiting. */
  private static final double LEAST_OF_MEAN = 0.01;

  private final Timeline[] lines;
  private final double leastNs;

  /** By rank and call: the number of the first wait from there on. */
  private final int[][] numbers;

  // By wait.
  private final int[] ranks;
  private final int[] partners;
  private final boolean[] heldUp;
  private final long[] readyNs;
  private final long[] sinceNs;
  private final double[] lengthsNs;

  /** At first a wait's own length, if the window counts it; then with all that it led to. */
  private final double[] costsNs;

  /** By wait and part of the partner's time: the share of the wait, and the calls that bear it. */
  private final float[] shares;

  private final int[] firsts;
  private final int[] ends;

  /**
   * @param lines sealed
   */
  Chains(Timeline[] lines) {
    this.lines = lines;
    leastNs = LEAST_OF_MEAN * meanWaitNs(lines);
    numbers = new int[lines.length][];
    int count = 0;
    for (Timeline line : lines) {
      numbers[line.rank] = new int[line.size + 1];
      for (int call = 0; call <= line.size; call++) {
        numbers[line.rank][call] = count;
        count += call < line.size && follows(line, call) ? 1 : 0;
      }
    }
    ranks = new int[count];
    partners = new int[count];
    heldUp = new boolean[count];
    readyNs = new long[count];
    sinceNs = new long[count];
    lengthsNs = new double[count];
    costsNs = new double[count];
    shares = new float[count * PARTS.length];
    firsts = new int[count * PARTS.length];
    ends = new int[count * PARTS.length];
  }

  /**
   * @param allMetNs the moments at which all ranks were level, in order
   */
  void follow(long[] allMetNs, Blame[] blames) {
    forEachWait(this::list);
    int[] order = new int[ranks.length];
    Arrays.setAll(order, wait -> wait);
    LongArrays.radixSortIndirect(order, readyNs, false);
    findLastMeetings(order, allMetNs);
    forEachWait(this::compare);
    handOn(order);
    for (int wait = 0; wait < ranks.length; wait++) {
      for (Part part : Blame.WORK) {
        int at = wait * PARTS.length + part.ordinal();
        if (shares[at] > 0) {
          blames[partners[wait]].add(part, firsts[at], ends[at], shares[at] * costsNs[wait]);
        }
      }
    }
  }

  /** Of a call's wait and those that it led to, what began in its partner's compute. */
  double fromComputeNs(int rank, int call) {
    int wait = numbers[rank][call];
    return follows(lines[rank], call)
        ? costsNs[wait] * shares[wait * PARTS.length + Part.COMPUTE.ordinal()]
        : 0;
  }

  private static double meanWaitNs(Timeline[] lines) {
    double sumNs = 0;
    int count = 0;
    for (Timeline line : lines) {
      sumNs += (double) line.sumNs(Part.WAIT, line.size);
      for (int partner : line.partners) {
        count += partner == Trace.NONE ? 0 : 1;
      }
    }
    return sumNs / Math.max(1, count);
  }

  private boolean follows(Timeline line, int call) {
    return line.partners[call] != Trace.NONE && line.readyNs[call] - line.startNs[call] >= leastNs;
  }

  private interface WaitAction {
    void accept(int wait, Timeline line, int call);
  }

  private void forEachWait(WaitAction action) {
    int wait = 0;
    for (Timeline line : lines) {
      for (int call = 0; call < line.size; call++) {
        if (follows(line, call)) {
          action.accept(wait++, line, call);
        }
      }
    }
  }

  private void list(int wait, Timeline line, int call) {
    ranks[wait] = line.rank;
    partners[wait] = line.partners[call];
    heldUp[wait] = line.waits[call] == Wait.POST;
    readyNs[wait] = line.readyNs[call];
    sinceNs[wait] = line.metNs[call];
    lengthsNs[wait] = (double) (line.readyNs[call] - line.startNs[call]);
    costsNs[wait] = line.counts(call) ? lengthsNs[wait] : 0;
  }

  private void findLastMeetings(int[] order, long[] allMetNs) {
    Long2LongOpenHashMap pairs = new Long2LongOpenHashMap();
    pairs.defaultReturnValue(Long.MIN_VALUE);
    int met = 0;
    for (int wait : order) {
      while (met < allMetNs.length && allMetNs[met] < readyNs[wait]) {
        met++;
      }
      long pair = (long) ranks[wait] * lines.length + partners[wait];
      long lastNs = Math.max(pairs.get(pair), met == 0 ? Long.MIN_VALUE : allMetNs[met - 1]);
      sinceNs[wait] = Math.max(sinceNs[wait], lastNs);
      if (met == allMetNs.length || allMetNs[met] != readyNs[wait]) {
        pairs.put(pair, readyNs[wait]);
        // A sender that was held up has fallen behind: it is not level with its receiver.
        if (!heldUp[wait]) {
          pairs.put((long) partners[wait] * lines.length + ranks[wait], readyNs[wait]);
        }
      }
    }
  }

  /** Shares a wait among the parts on which its partner has spent longer. */
  private void compare(int wait, Timeline line, int call) {
    Timeline late = lines[partners[wait]];
    long knownNs = Math.max(line.computeStartNs(0), late.computeStartNs(0));
    long fromNs = Math.min(Math.max(sinceNs[wait], knownNs), line.startNs[call]);
    long toNs = readyNs[wait];
    int own = line.endingAfter(fromNs);
    int first = late.endingAfter(fromNs);
    int last = late.endingAfter(toNs);
    int base = wait * PARTS.length;
    float sumNs = 0;
    for (Part part : PARTS) {
      long theirsNs = late.untilNs(part, last, toNs) - late.untilNs(part, first, fromNs);
      if (theirsNs == 0) {
        continue;
      }
      long oursNs = line.untilNs(part, call, line.startNs[call]) - line.untilNs(part, own, fromNs);
      if (theirsNs > oursNs) {
        int at = base + part.ordinal();
        shares[at] = (float) (theirsNs - oursNs);
        sumNs += shares[at];
        boolean over = late.phaseStartNs(part, first) + late.ns(part, first) <= fromNs;
        firsts[at] = over ? first + 1 : first;
        ends[at] = last < late.size && late.phaseStartNs(part, last) < toNs ? last + 1 : last;
      }
    }
    for (int at = base; at < base + PARTS.length && sumNs > 0; at++) {
      shares[at] /= sumNs;
    }
    int at = base + Part.WAIT.ordinal();
    firsts[at] = numbers[late.rank][firsts[at]];
    ends[at] = numbers[late.rank][ends[at]];
  }

  /** A cost is laid on a range of waits in constant time, as a step at each end of it. */
  private void handOn(int[] order) {
    double[] beforeNs = new double[ranks.length + 1];
    for (int wait = 0; wait < ranks.length; wait++) {
      beforeNs[wait + 1] = beforeNs[wait] + lengthsNs[wait];
    }
    double[] steps = new double[ranks.length];
    double[] rates = new double[lines.length];
    int[] taken = new int[lines.length];
    Arrays.setAll(taken, rank -> numbers[rank][lines[rank].size]);
    for (int next = order.length - 1; next >= 0; next--) {
      int wait = order[next];
      int rank = ranks[wait];
      while (taken[rank] > wait) {
        rates[rank] += steps[--taken[rank]];
      }
      costsNs[wait] += Math.max(0, rates[rank]) * lengthsNs[wait];
      int at = wait * PARTS.length + Part.WAIT.ordinal();
      int first = firsts[at];
      int end = Math.min(ends[at], taken[partners[wait]]);
      if (shares[at] > 0 && first < end) {
        double rate = shares[at] * costsNs[wait] / (beforeNs[end] - beforeNs[first]);
        steps[end - 1] += rate;
        if (first > 0 && ranks[first - 1] == partners[wait]) {
          steps[first - 1] -= rate;
        }
      }
    }
  }
}
