package weft.diagnose.time;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/**
 * The outermost calls of one rank in one window, in order. Each has three phases, any of which may
 * be empty: the compute before it, its wait from {@code startNs} to {@code readyNs}, and its own
 * work until {@code endNs}. Waits are filled in first; then {@link #seal} allows sums over time.
 */
@SuppressWarnings("EnumOrdinal") // It only indexes arrays that are never stored.
final class Timeline {
  /** What a call waited for. */
  enum Wait {
    SENDER,
    /** The receive had not been posted. */
    POST,
    /** It had, but the receiver stayed outside MPI, where nothing moves its data. */
    RECEIVER,
    COLLECTIVE
  }

  private static final int PARTS = Part.values().length;

  /** Polls that follow each other faster than this leave no time for work. */
  private static final long MOST_POLL_GAP_NS = 250_000;

  /** The same for a rank that is known to sleep. */
  private static final long MOST_NAP_NS = 20_000_000;

  final int rank;
  final int size;
  final long[] startNs;
  final long[] readyNs;
  final long[] endNs;
  final Wait[] waits;

  /** The rank that a call waited for, or {@link Trace#NONE}. */
  final int[] partners;

  /** Of a collective: when its members last met. */
  final long[] metNs;

  /** The bytes of the transfers that share a call's own time, and one more for each. */
  final double[] load;

  /** The waiting of others that began in a call's own work. */
  final double[] causedNs;

  /** The window counts the calls from this index up to, and without, the next. */
  int firstCounted;

  int endCounted;

  private final long[] rows;
  private final int[] offsets;
  private final long[] seqs;
  private final int[] typeIds;
  private final Search bySeq;
  private final Search byEnd;
  private final List<CallType> types;
  private final long beforeNs;

  /** For each call, the time in each part before it. Side by side, since they are read together. */
  private final long[] sumsNs;

  /**
   * @param all rows of {@link Trace}
   * @param offsets where this rank's begin, in any order. The array is taken over
   * @param beforeNs when the compute before the first began
   */
  Timeline(int rank, long[] all, int[] offsets, List<CallType> types, long beforeNs) {
    this.rank = rank;
    this.types = types;
    rows = all;
    this.offsets = offsets;
    IntArrays.mergeSort(offsets, (a, b) -> Long.compare(all[a + Trace.SEQ], all[b + Trace.SEQ]));
    seqs = new long[offsets.length];
    typeIds = new int[offsets.length];
    startNs = new long[offsets.length];
    endNs = new long[offsets.length];
    int kept = 0;
    for (int offset : offsets) {
      long start = all[offset + Trace.START];
      long end = start + all[offset + Trace.DURATION];
      long freeNs = kept == 0 ? Long.MIN_VALUE : endNs[kept - 1];
      if (start >= freeNs || end > freeNs) {
        offsets[kept] = offset;
        typeIds[kept] = (int) all[offset + Trace.TYPE];
        seqs[kept] = all[offset + Trace.SEQ];
        startNs[kept] = Math.max(start, freeNs);
        endNs[kept++] = end;
      }
    }
    size = kept;
    bySeq = new Search(seqs, size);
    byEnd = new Search(endNs, size);
    this.beforeNs = size == 0 ? beforeNs : Math.min(beforeNs, startNs[0]);
    readyNs = startNs.clone();
    waits = new Wait[size];
    partners = new int[size];
    Arrays.fill(partners, Trace.NONE);
    metNs = new long[size];
    Arrays.fill(metNs, Long.MIN_VALUE);
    sumsNs = new long[(size + 1) * PARTS];
    load = new double[size];
    causedNs = new double[size];
  }

  void countOnly(long afterNs, long untilNs) {
    firstCounted = endingAfter(afterNs);
    endCounted = endingAfter(untilNs);
  }

  boolean counts(int call) {
    return call >= firstCounted && call < endCounted;
  }

  long get(int call, int column) {
    return rows[offsets[call] + column];
  }

  int typeId(int call) {
    return typeIds[call];
  }

  CallType type(int call) {
    return types.get(typeId(call));
  }

  /** The call with a {@code seq}, or {@link Trace#NONE}. */
  int find(long seq) {
    int call = seq == Trace.NONE ? size : bySeq.firstAtLeast(seq);
    return call < size && seqs[call] == seq ? call : Trace.NONE;
  }

  /** The first call that ends after a moment, or {@link #size}. */
  int endingAfter(long ns) {
    return ns == Long.MAX_VALUE ? size : byEnd.firstAtLeast(ns + 1);
  }

  long computeStartNs(int call) {
    return call == 0 ? beforeNs : endNs[call - 1];
  }

  /** Adds a transfer to the calls that posted and completed it, which may be one, or missing. */
  void addLoad(int post, int done, double added) {
    if (post != Trace.NONE) {
      load[post] += added;
    }
    if (done != Trace.NONE && done != post) {
      load[done] += added;
    }
  }

  /** A call's own work spans a transfer, but for the moment that posting other requests takes. */
  boolean isInFrom(int call, long fromNs, long untilNs) {
    return readyNs[call] <= fromNs + (untilNs - fromNs) / 10;
  }

  /** A loop that polls until it succeeds is one long call. A poll that succeeded has a load. */
  void joinPolls(boolean sleeps) {
    for (int call = 0; call < size; call++) {
      if (load[call] > 0 && type(call).polls()) {
        joinPolls(call, sleeps ? MOST_NAP_NS : MOST_POLL_GAP_NS);
      }
    }
  }

  private void joinPolls(int call, long gapNs) {
    int first = call;
    long polls = 0;
    long insideNs = 0;
    for (int at = call - 1; at >= firstCounted && type(at).polls() && load[at] == 0; at--) {
      polls += get(at, Trace.COUNT);
      insideNs += endNs[at] - startNs[at];
      if (startNs[call] - startNs[at] - insideNs <= polls * gapNs) {
        first = at;
      }
    }
    long firstNs = startNs[first];
    Arrays.fill(startNs, first, call + 1, firstNs);
    Arrays.fill(readyNs, first, call + 1, firstNs);
    Arrays.fill(endNs, first, call, firstNs);
  }

  /** Notes that a call needed a partner that came at {@code ns}. The latest such counts. */
  void await(int call, Wait wait, int partner, long ns) {
    if (ns > readyNs[call] && ns <= endNs[call]) {
      readyNs[call] = ns;
      waits[call] = wait;
      partners[call] = partner;
    }
  }

  void seal() {

    for (int call = 0; call < size; call++) {
      CallType type = type(call);
      if (get(call, Trace.COUNT) == 0 && type.part() == Part.TRANSFER && partners[call] < 0) {
        // It never returned, so what it waited for never came.
        Wait wait = type.meets() == CallType.Meets.NOBODY ? Wait.SENDER : Wait.COLLECTIVE;
        await(call, wait, Trace.NONE, endNs[call]);
      }
      int next = (call + 1) * PARTS;
      for (int at = next; at < next + PARTS; at++) {
        sumsNs[at] = sumsNs[at - PARTS];
      }
      sumsNs[next + Part.COMPUTE.ordinal()] += startNs[call] - computeStartNs(call);
      sumsNs[next + Part.WAIT.ordinal()] += readyNs[call] - startNs[call];
      sumsNs[next + type.part().ordinal()] += endNs[call] - readyNs[call];
    }
  }

  /** Of the calls before {@code end}. */
  long sumNs(Part part, int end) {
    return sumsNs[end * PARTS + part.ordinal()];
  }

  long ns(Part part, int call) {
    return sumNs(part, call + 1) - sumNs(part, call);
  }

  /** When a call's phase of that part began. */
  long phaseStartNs(Part part, int call) {
    return part == Part.COMPUTE
        ? computeStartNs(call)
        : part == Part.WAIT ? startNs[call] : readyNs[call];
  }

  /** The time in a part up to a moment, given the first call that ends after it. */
  long untilNs(Part part, int call, long ns) {
    if (call == size || ns(part, call) == 0) {
      return sumNs(part, call);
    }
    return sumNs(part, call) + Math.max(0, Math.min(ns(part, call), ns - phaseStartNs(part, call)));
  }
}
