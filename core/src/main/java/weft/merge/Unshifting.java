package weft.merge;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.Arrays;

/**
 * Takes the fitted lines away from the hosts that can do without. All hosts start on their own
 * clocks; while a pair is out of order, the one with the larger fitted shift gets its line.
 */
final class Unshifting implements Precedences {
  private static final int OWN = 0;
  private static final int FITTED = 1;

  /** The least slack from one host to another, by the clock that each of them is on. */
  private static final class Pair {
    final int from;
    final int to;
    final long[][] slackNs = {{Long.MAX_VALUE, Long.MAX_VALUE}, {Long.MAX_VALUE, Long.MAX_VALUE}};

    Pair(int from, int to) {
      this.from = from;
      this.to = to;
    }
  }

  private final ClockMap[] fitted;
  private final Long2ObjectMap<Pair> pairs = new Long2ObjectLinkedOpenHashMap<>();

  Unshifting(ClockMap[] fitted) {
    this.fitted = fitted;
  }

  @Override
  public void precedes(int from, long fromNs, int to, long toNs) {
    long key = (long) from * fitted.length + to;
    Pair pair = pairs.get(key);
    if (pair == null) {
      pair = new Pair(from, to);
      pairs.put(key, pair);
    }
    for (int sender = OWN; sender <= FITTED; sender++) {
      for (int receiver = OWN; receiver <= FITTED; receiver++) {
        long slackNs =
            clock(to, receiver).applyAsLong(toNs) - clock(from, sender).applyAsLong(fromNs);
        pair.slackNs[sender][receiver] = Math.min(pair.slackNs[sender][receiver], slackNs);
      }
    }
  }

  ClockMap[] clocks() {
    long[] shiftsNs = Arrays.stream(fitted).mapToLong(ClockMap::largestShiftNs).toArray();
    int[] on = new int[fitted.length];
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Pair pair : pairs.values()) {
        int from = pair.from;
        int to = pair.to;
        if (pair.slackNs[on[from]][on[to]] < Math.min(0, pair.slackNs[FITTED][FITTED])) {
          boolean sender = on[to] == FITTED || (on[from] == OWN && shiftsNs[from] > shiftsNs[to]);
          on[sender ? from : to] = FITTED;
          changed = true;
        }
      }
    }
    ClockMap[] clocks = new ClockMap[fitted.length];
    Arrays.setAll(clocks, host -> clock(host, on[host]));
    return clocks;
  }

  private ClockMap clock(int host, int which) {
    return which == OWN ? ClockMap.IDENTITY : fitted[host];
  }
}
