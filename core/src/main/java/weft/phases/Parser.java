package weft.phases;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a program as the fewest loops over known rounds. It follows each party's own order, so it
 * is exact however short the phases are and however far the ranks run ahead of each other. It gives
 * up on any other program, after a number of steps that is linear in the sends.
 */
final class Parser {
  /** How many readings with one number of loops are followed further: those that explain most. */
  private static final int BEAM = 8;

  private static final int STEPS_PER_SEND = 100;
  private static final int STEPS_FOR_FREE = 1_000_000;

  /**
   * The last loop of a reading.
   *
   * @param changes of size, tag or call at all its boundaries. Of two readings, more is likelier
   */
  private record Loop(
      Round round, IntArrayList end, int explained, long changes, @Nullable Loop before) {}

  private final Scripts scripts;
  private final Rounds rounds;
  private final int[] start;

  private Parser(Sends sends, int[] indexes) {
    scripts = new Scripts(sends, indexes);
    rounds = new Rounds(sends.parties());
    start = new int[sends.parties().size()];
  }

  /** The sends of each loop, or nothing if loops do not explain them all. */
  static List<int[]> loops(Sends sends, int[] indexes) {
    int parties = sends.parties().size();
    boolean readable =
        parties > 2 && IntStream.of(indexes).allMatch(i -> isSingle(sends.get(i), parties));
    return readable ? new Parser(sends, indexes).parse(indexes.length) : List.of();
  }

  /** Totals have lost their order, and the members of a smaller group are not known here. */
  private static boolean isSingle(Send send, int parties) {
    return send.count() == 1 && (send.dst() != Send.GROUP || send.peers() == parties - 1);
  }

  private List<int[]> parse(int sends) {
    long maxSteps = STEPS_FOR_FREE + (long) STEPS_PER_SEND * sends;
    Map<IntArrayList, Loop> readings = new LinkedHashMap<>();
    extend(null, readings);
    while (!readings.isEmpty() && scripts.steps() < maxSteps) {
      List<Loop> best =
          readings.values().stream()
              .sorted(Comparator.comparingInt(loop -> -loop.explained()))
              .limit(BEAM)
              .toList();
      if (best.get(0).explained() == sends) {
        return sendsOf(best.get(0));
      }
      readings.clear();
      best.forEach(loop -> extend(loop, readings));
    }
    return List.of();
  }

  private void extend(@Nullable Loop last, Map<IntArrayList, Loop> readings) {
    int[] from = endOf(last);
    List<Round> candidates = new ArrayList<>(rounds.candidates(scripts.earliest(from)));
    int burst = scripts.burst(from);
    if (burst > 1) {
      candidates.add(rounds.sweep(burst));
    }
    for (Round round : candidates) {
      for (int[] end : scripts.loopEnds(from, round)) {
        long changes = scripts.changes(end) + (last == null ? 0 : last.changes());
        Loop loop = new Loop(round, IntArrayList.wrap(end), IntStream.of(end).sum(), changes, last);
        readings.merge(loop.end(), loop, (old, fresh) -> changes > old.changes() ? fresh : old);
      }
    }
  }

  private List<int[]> sendsOf(Loop last) {
    List<Round> used = new ArrayList<>();
    List<int[]> all = new ArrayList<>();
    for (Loop loop = last; loop != null; loop = loop.before()) {
      used.add(loop.round());
      all.add(scripts.between(endOf(loop.before()), endOf(loop)));
    }
    Collections.reverse(all);
    return hasSeveral(used, Pattern.RING) || hasSeveral(used, Pattern.PAIRS) ? List.of() : all;
  }

  /** Several rings or pairings may be the steps of one pattern, which is for the {@link Joiner}. */
  private static boolean hasSeveral(List<Round> used, Pattern pattern) {
    return used.stream().filter(round -> round.pattern() == pattern).distinct().count() > 1;
  }

  private int[] endOf(@Nullable Loop loop) {
    return loop == null ? start : loop.end().elements();
  }
}
