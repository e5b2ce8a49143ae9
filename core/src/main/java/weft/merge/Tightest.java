package weft.merge;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the evidence under given clocks. Sums what is out of order, and keeps the
 * precedence with the least slack for each pair of hosts in each window of aligned time. When those
 * are too many, it keeps the tighter ones.
 */
final class Tightest implements Precedences {
  private static final int CAPACITY = 1 << 18;

  /** A precedence, with times on the hosts' own clocks and slack under the given ones. */
  static final class Bound {
    final long window;
    final int from;
    final int to;
    long fromNs;
    long toNs;
    long slackNs = Long.MAX_VALUE;

    private Bound(long window, int from, int to) {
      this.window = window;
      this.from = from;
      this.to = to;
    }
  }

  private final ClockMap[] clocks;
  private final long windowNs;
  private final long hopelessNs;
  private final Long2ObjectOpenHashMap<Bound> bounds = new Long2ObjectOpenHashMap<>();
  private final LongSet hopelessPairs = new LongOpenHashSet();
  private @Nullable Bound last;
  private long ceilingNs = Long.MAX_VALUE;
  private double disorderNs;

  private Tightest(ClockMap[] clocks, long windowNs, long hopelessNs) {
    this.clocks = clocks;
    this.windowNs = windowNs;
    this.hopelessNs = hopelessNs;
  }

  /** Passes over what is out of order by more than {@code hopelessNs}, as no clock explains it. */
  static Tightest of(Evidence evidence, ClockMap[] clocks, long windowNs, long hopelessNs) {
    Tightest tightest = new Tightest(clocks, windowNs, hopelessNs);
    evidence.forEachMessage(tightest);
    evidence.forEachMeeting(meeting -> meeting.forEachDecisive(clocks, tightest));
    return tightest;
  }

  /** By how much precedences are out of order, summed. */
  double disorderNs() {
    return disorderNs;
  }

  /** Some of the pairs whose evidence was passed over, each as its {@link Links#key}. */
  LongSet hopelessPairs() {
    return hopelessPairs;
  }

  long windowNs() {
    return windowNs;
  }

  /** By window, then by host. */
  List<Bound> bounds() {
    return bounds.values().stream()
        .sorted(
            Comparator.<Bound>comparingLong(bound -> bound.window)
                .thenComparingLong(bound -> End.pack(bound.from, bound.to)))
        .toList();
  }

  @Override
  public void precedes(int from, long fromNs, int to, long toNs) {
    long alignedNs = clocks[from].applyAsLong(fromNs);
    long slackNs = clocks[to].applyAsLong(toNs) - alignedNs;
    if (slackNs < -hopelessNs) {
      if (hopelessPairs.size() < clocks.length) {
        hopelessPairs.add(Links.key(from, to));
      }
      return;
    }
    if (slackNs < 0) {
      disorderNs -= slackNs;
    }
    if (slackNs < ceilingNs) {
      Bound bound = bound(Math.floorDiv(alignedNs, windowNs), from, to);
      if (slackNs < bound.slackNs) {
        bound.fromNs = fromNs;
        bound.toNs = toNs;
        bound.slackNs = slackNs;
      }
      if (bounds.size() > CAPACITY) {
        dropLooserHalf();
      }
    }
  }

  private Bound bound(long window, int from, int to) {
    Bound bound = last;
    if (bound == null || bound.window != window || bound.from != from || bound.to != to) {
      long key = (window * clocks.length + from) * clocks.length + to;
      bound = bounds.get(key);
      if (bound == null) {
        bound = new Bound(window, from, to);
        bounds.put(key, bound);
      }
      last = bound;
    }
    return bound;
  }

  private void dropLooserHalf() {
    ceilingNs = bounds.values().stream().mapToLong(b -> b.slackNs).sorted().toArray()[CAPACITY / 2];
    bounds.values().removeIf(bound -> bound.slackNs >= ceilingNs);
    last = null;
  }
}
