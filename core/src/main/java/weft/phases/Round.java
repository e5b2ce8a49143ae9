package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The sends that can be seen of one pass through a pattern. Not thread-safe. */
final class Round {
  private final Pattern pattern;
  private final Parties parties;
  private final IntFunction<int[]> peers;
  private final Int2ObjectMap<int[]> known = new Int2ObjectOpenHashMap<>();

  /**
   * @param peers whom a party sends to, once for each send; may be {@link Send#GROUP}
   */
  Round(Pattern pattern, Parties parties, IntFunction<int[]> peers) {
    this.pattern = pattern;
    this.parties = parties;
    this.peers = peers;
  }

  Pattern pattern() {
    return pattern;
  }

  /** Sorted. */
  int[] peersOf(int src) {
    int[] seen = known.get(src);
    if (seen == null) {
      seen =
          IntStream.of(peers.apply(src))
              .filter(dst -> dst == Send.GROUP || parties.observable(src, dst))
              .sorted()
              .toArray();
      known.put(src, seen);
    }
    return seen;
  }
}
