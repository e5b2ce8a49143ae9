package weft.phases;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The rounds that the {@link Parser} knows. Each ring and pairing is one object. */
final class Rounds {
  private static final int[] NOBODY = {};
  private static final int[] GROUP = {Send.GROUP};

  private final Parties parties;
  private final int n;
  private final List<Round> fixed = new ArrayList<>();
  private final Map<Integer, Round> gathers = new HashMap<>();
  private final Map<Integer, Round> scatters = new HashMap<>();
  private final Map<Integer, Round> broadcasts = new HashMap<>();
  private final Map<Integer, Round> exchanges = new HashMap<>();

  Rounds(Parties parties) {
    this.parties = parties;
    n = parties.size();
    fixed.add(single(Pattern.RING, src -> (src + 1) % n));
    fixed.add(single(Pattern.RING, src -> (src + n - 1) % n));
    fixed.add(round(Pattern.ALL_TO_ALL, src -> GROUP));
    fixed.add(round(Pattern.ALL_TO_ALL, src -> IntStream.range(0, n).toArray()));
    fixed.add(single(Pattern.PAIRS, src -> n - 1 - src));
    if (n % 2 == 0 && Integer.bitCount(n) > 1) {
      fixed.add(single(Pattern.PAIRS, src -> (src + n / 2) % n));
    }
    if (n > 3) {
      Ideals.butterflies(n).forEach(ideal -> fixed.add(round(Pattern.BUTTERFLY, ideal.peers())));
    }
    Grid.halos(n).forEach(halo -> fixed.add(round(Pattern.STENCIL, halo)));
  }

  /** Those worth trying next. The earliest sends that are left suggest roots and partners. */
  Set<Round> candidates(List<Send> earliest) {
    Set<Round> all = new LinkedHashSet<>(fixed);
    for (Send send : earliest) {
      if (send.dst() == Send.GROUP) {
        all.add(broadcasts.computeIfAbsent(send.src(), root -> fromRoot(root, GROUP)));
        continue;
      }
      all.add(gathers.computeIfAbsent(send.dst(), root -> single(Pattern.ALL_TO_ONE, src -> root)));
      all.add(
          scatters.computeIfAbsent(
              send.src(), root -> fromRoot(root, IntStream.range(0, n).toArray())));
      if (Integer.bitCount(send.src() ^ send.dst()) == 1) {
        all.add(
            exchanges.computeIfAbsent(
                send.src() ^ send.dst(), bit -> single(Pattern.PAIRS, src -> src ^ bit)));
      }
    }
    return all;
  }

  /** An all-to-all that is done with one peer before it turns to the next. */
  Round sweep(int burst) {
    return round(
        Pattern.ALL_TO_ALL, src -> IntStream.range(0, n * burst).map(k -> k % n).toArray());
  }

  private Round fromRoot(int root, int[] peers) {
    return round(Pattern.ONE_TO_ALL, src -> src == root ? peers : NOBODY);
  }

  private Round single(Pattern pattern, IntUnaryOperator peer) {
    return round(pattern, src -> IntStream.of(peer.applyAsInt(src)).filter(d -> d < n).toArray());
  }

  private Round round(Pattern pattern, IntFunction<int[]> peers) {
    return new Round(pattern, parties, peers);
  }
}
