package weft.phases;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts sends where that shortens their {@link Code}: first at times common to all ranks, then for
 * each rank on its own, since ranks run ahead of each other. Takes O(n log n) steps.
 */
final class Segmenter {
  /** In nats: what a cut must save. */
  private static final double CUT_PRICE = 4;

  /** In nats: what one rank must save to leave the common cut. */
  private static final double MOVE_PRICE = 1;

  private static final int MIN_SENDS_TO_CUT = 4;

  /** A segment this many times longer than its neighbours together lends them only its end. */
  private static final int REACH = 16;

  private record Cut(int at, double saving) {}

  private record Halves(IntArrayList first, IntArrayList second) {}

  private final Sends sends;
  private final int[] indexes;
  private final int[] inOrder;
  private final Code.Model model;
  private final Code code;

  private Segmenter(Sends sends, int[] indexes, Code.Model model) {
    this.sends = sends;
    this.indexes = indexes;
    this.model = model;
    inOrder = IntStream.range(0, indexes.length).toArray();
    code = new Code(sends, indexes, model);
  }

  /** Divides rising {@code indexes} into segments, each of them rising and none empty. */
  static List<int[]> segments(Sends sends, int[] indexes, Code.Model model) {
    if (indexes.length == 0) {
      return List.of();
    }
    Segmenter segmenter = new Segmenter(sends, indexes, model);
    List<int[]> segments = new ArrayList<>();
    int from = 0;
    for (int end : segmenter.ends(0, indexes.length).toIntArray()) {
      segments.add(IntStream.range(from, end).toArray());
      from = end;
    }
    if (segments.size() > 1) {
      Segmenter bySender =
          model.bySender()
              ? segmenter
              : new Segmenter(sends, indexes, new Code.Model(model.price(), true));
      segments = bySender.realign(bySender.realign(segments, model.bySender()), model.bySender());
    }
    return segments.stream()
        .map(each -> IntStream.of(each).map(at -> indexes[at]).toArray())
        .toList();
  }

  /**
   * The ends of the segments between two positions. No one cut pays in a program that alternates
   * between phases, so the search goes on in both halves and undoes what did not pay.
   */
  private IntArrayList ends(int from, int to) {
    if (to - from < MIN_SENDS_TO_CUT) {
      return IntArrayList.of(to);
    }
    Cut best = bestCut(from, to);
    int margin = (to - from) / 8;
    boolean central = best.at() > from + margin && best.at() < to - margin;
    int middle = best.saving() > CUT_PRICE && central ? best.at() : (from + to) >>> 1;
    IntArrayList ends = ends(from, middle);
    append(from, ends, ends(middle, to));
    double length = 0;
    for (int i = 0; i < ends.size(); i++) {
      length += code.length(inOrder, i == 0 ? from : ends.getInt(i - 1), ends.getInt(i));
    }
    double saving = code.length(inOrder, from, to) - length - (ends.size() - 1) * CUT_PRICE;
    if (saving > Math.max(0, best.saving() - CUT_PRICE)) {
      return ends;
    }
    return best.saving() > CUT_PRICE ? IntArrayList.of(best.at(), to) : IntArrayList.of(to);
  }

  /** Adds segments, moving or dropping the cuts at the seam until two in a row stay. */
  private void append(int from, IntArrayList ends, IntArrayList more) {
    int kept = 0;
    for (int end : more.toIntArray()) {
      ends.add(end);
      if (kept < 2) {
        kept = settle(from, ends) ? kept + 1 : 0;
      }
    }
  }

  /** Whether the last cut stayed, though perhaps moved. */
  private boolean settle(int from, IntArrayList ends) {
    int before = ends.size();
    while (ends.size() > 1) {
      int last = ends.size() - 1;
      Cut cut = bestCut(last > 1 ? ends.getInt(last - 2) : from, ends.getInt(last));
      if (cut.saving() > CUT_PRICE) {
        ends.set(last - 1, cut.at());
        break;
      }
      ends.removeInt(last - 1);
    }
    return ends.size() == before;
  }

  private Cut bestCut(int from, int to) {
    double[] lengths = code.lengthsIfCut(inOrder, from, to);
    int best = 0;
    for (int k = 1; k < to - from; k++) {
      if (lengths[k] < lengths[best] && timeNs(from + k) > timeNs(from + k - 1)) {
        best = k;
      }
    }
    return new Cut(from + best, lengths[0] - lengths[best]);
  }

  /** Lets each rank cut for itself, and dissolves segments that only mix their two neighbours. */
  private List<int[]> realign(List<int[]> segments, boolean mayDissolve) {
    List<int[]> done = new ArrayList<>();
    int[] current = segments.get(0);
    int[] next = segments.size() > 1 ? segments.get(1) : new int[0];
    for (int i = 2; i <= segments.size(); i++) {
      int[] after = i < segments.size() ? segments.get(i) : new int[0];
      int lent = (int) Math.min(current.length, (long) REACH * (next.length + after.length));
      int[] head = Arrays.copyOf(current, current.length - lent);
      int[] tail = Arrays.copyOfRange(current, head.length, current.length);
      Halves apart = recut(tail, next);
      // A segment that outweighs its neighbours is no mere passage from one to the other.
      boolean between =
          mayDissolve && after.length > 0 && next.length <= current.length + after.length;
      Halves without = between ? recut(union(tail, next), after) : apart;
      boolean dissolves = between && length(without) < length(apart) + length(after) + CUT_PRICE;
      Halves chosen = dissolves ? without : apart;
      current = union(head, chosen.first().toIntArray());
      next = chosen.second().toIntArray();
      if (!dissolves) {
        done.add(current);
        current = next;
        next = after;
      }
    }
    done.add(current);
    done.removeIf(segment -> segment.length == 0);
    return done;
  }

  private Halves recut(int[] first, int[] second) {
    int[] both = union(first, second);
    IntArrays.stableSort(both, (a, b) -> Integer.compare(sender(a), sender(b)));
    IntArrayList before = new IntArrayList();
    IntArrayList after = new IntArrayList();
    for (int from = 0, to = 0; from < both.length; from = to) {
      int common = 0;
      for (; to < both.length && sender(both[to]) == sender(both[from]); to++) {
        common += Arrays.binarySearch(first, both[to]) >= 0 ? 1 : 0;
      }
      int cut = from + ownCut(both, from, to, common);
      before.addElements(before.size(), both, from, cut - from);
      after.addElements(after.size(), both, cut, to - cut);
    }
    before.sort(null);
    after.sort(null);
    return new Halves(before, after);
  }

  /** How many of one rank's sends come before its cut. A pause decides between close choices. */
  private int ownCut(int[] own, int from, int to, int common) {
    double[] lengths = code.lengthsIfCut(own, from, to);
    int count = to - from;
    double worthwhile = lengths[0] - model.price();
    double meanGapNs = (timeNs(own[to - 1]) - timeNs(own[from]) + 1.0) / count;
    int best = common;
    double shortest = Double.POSITIVE_INFINITY;
    for (int k = 0; k <= count; k++) {
      boolean inside = k > 0 && k < count;
      long gapNs = inside ? timeNs(own[from + k]) - timeNs(own[from + k - 1]) : 0;
      // A rank that does the same on both sides has no evidence of its own.
      if (k == common
          || (gapNs > 0 && lengths[k] < worthwhile)
          || (!inside && isStub(k, common, count))) {
        double length = lengths[k] - Math.log1p(gapNs / meanGapNs) + (k == common ? 0 : MOVE_PRICE);
        if (length < shortest) {
          shortest = length;
          best = k;
        }
      }
    }
    return best;
  }

  /** Whether the common cut leaves so little towards {@code end} that the rank may have lagged. */
  private static boolean isStub(int end, int common, int count) {
    return Math.abs(end - common) * 4 <= count;
  }

  private double length(Halves halves) {
    return length(halves.first().toIntArray()) + length(halves.second().toIntArray());
  }

  private double length(int[] positions) {
    return code.length(positions, 0, positions.length);
  }

  private long timeNs(int position) {
    return sends.get(indexes[position]).timeNs();
  }

  private int sender(int position) {
    return sends.get(indexes[position]).src();
  }

  private static int[] union(int[] first, int[] second) {
    return IntStream.concat(IntStream.of(first), IntStream.of(second)).sorted().toArray();
  }
}
