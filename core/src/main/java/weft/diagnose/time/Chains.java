package weft.diagnose.time;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import weft.diagnose.time.Timeline.Wait;

/**
 * Follows the waits of one window back to where they began.
 *
 * <p>Two ranks were level when they last met. If one then waits for the other, the other has since
 * spent longer on something, by just that much. The wait is shared among the parts on which it
 * spent longer. What falls on its own waits is handed on in turn, so waits are taken latest first.
 */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class Chains {
  private static final Part[] PARTS = Part.values();

  private final Timeline[] lines;
  private final Blame[] blames;
  private final IntArrayList ranks = new IntArrayList();
  private final IntArrayList calls = new IntArrayList();
  private final double[][] fromComputeNs;
  private final double[] excessNs = new double[PARTS.length];

  /**
   * @param lines sealed
   */
  Chains(Timeline[] lines, int typeCount) {
    this.lines = lines;
    blames = Blame.of(lines, typeCount);
    fromComputeNs = new double[lines.length][];
    Arrays.setAll(fromComputeNs, rank -> new double[lines[rank].size]);
  }

  /**
   * @param allMetNs the moments at which all ranks were level, in order
   */
  void follow(long[] allMetNs, Delays delays) {
    int[] order = inOrder();
    long[] sinceNs = lastMet(order, allMetNs);
    for (int at = order.length - 1; at >= 0; at--) {
      handOn(lines[ranks.getInt(order[at])], calls.getInt(order[at]), sinceNs[at]);
    }
    for (Blame blame : blames) {
      blame.settle(delays);
    }
  }

  /** Of a call's wait and those that it led to, what began in its partner's compute. */
  double fromComputeNs(int rank, int call) {
    return fromComputeNs[rank][call];
  }

  /** Lists the waits, and sorts them by their ends. */
  private int[] inOrder() {
    LongArrayList endsNs = new LongArrayList();
    for (Timeline line : lines) {
      for (int call = 0; call < line.size; call++) {
        if (line.partners[call] != Trace.NONE) {
          ranks.add(line.rank);
          calls.add(call);
          endsNs.add(line.readyNs[call]);
        }
      }
    }
    int[] order = new int[endsNs.size()];
    Arrays.setAll(order, at -> at);
    LongArrays.radixSortIndirect(order, endsNs.toLongArray(), false);
    return order;
  }

  private long[] lastMet(int[] order, long[] allMetNs) {
    long[] sinceNs = new long[order.length];
    Long2LongOpenHashMap pairs = new Long2LongOpenHashMap();
    pairs.defaultReturnValue(Long.MIN_VALUE);
    int met = 0;
    for (int at = 0; at < order.length; at++) {
      Timeline line = lines[ranks.getInt(order[at])];
      int call = calls.getInt(order[at]);
      int partner = line.partners[call];
      long readyNs = line.readyNs[call];
      while (met < allMetNs.length && allMetNs[met] < readyNs) {
        met++;
      }
      long metNs = Math.max(line.metNs[call], pairs.put(pair(line.rank, partner), readyNs));
      // A sender that was held up has fallen behind: it is not level with its receiver.
      if (line.waits[call] != Wait.POST) {
        pairs.put(pair(partner, line.rank), readyNs);
      }
      metNs = Math.max(metNs, met == 0 ? Long.MIN_VALUE : allMetNs[met - 1]);
      long knownNs = Math.max(line.computeStartNs(0), lines[partner].computeStartNs(0));
      sinceNs[at] = Math.min(Math.max(metNs, knownNs), line.startNs[call]);
    }
    return sinceNs;
  }

  private void handOn(Timeline line, int call, long sinceNs) {
    long waitNs = line.ns(Part.WAIT, call);
    double costNs = blames[line.rank].takeWait(call) + (line.counts(call) ? waitNs : 0);
    if (costNs <= 0) {
      return;
    }
    Timeline late = lines[line.partners[call]];
    long readyNs = line.readyNs[call];
    int own = line.endingAfter(sinceNs);
    int first = late.endingAfter(sinceNs);
    int last = late.endingAfter(readyNs);
    double sumNs = 0;
    for (Part part : PARTS) {
      long theirsNs = late.untilNs(part, last, readyNs) - late.untilNs(part, first, sinceNs);
      long oursNs = line.untilNs(part, call, line.startNs[call]) - line.untilNs(part, own, sinceNs);
      excessNs[part.ordinal()] = Math.max(0, theirsNs - oursNs);
      sumNs += excessNs[part.ordinal()];
    }
    for (Part part : PARTS) {
      if (excessNs[part.ordinal()] > 0 && part != Part.STARTUP) {
        double shareNs = costNs * excessNs[part.ordinal()] / sumNs;
        boolean over = late.phaseStartNs(part, first) + late.ns(part, first) <= sinceNs;
        boolean begun = last < late.size && late.phaseStartNs(part, last) < readyNs;
        blames[late.rank].add(part, over ? first + 1 : first, begun ? last + 1 : last, shareNs);
        fromComputeNs[line.rank][call] += part == Part.COMPUTE ? shareNs : 0;
      }
    }
  }

  private long pair(int waiter, int partner) {
    return (long) waiter * lines.length + partner;
  }
}
