package weft.phases;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each party's sends in the order that it made them. A place in them is an array that says, for
 * each party, how many lie behind. Not thread-safe.
 */
final class Scripts {
  /** A loop may seem to go on for one round more, which is the start of the next phase. */
  private static final int ENDS_KEPT = 2;

  private static final int EARLIEST = 4;

  private final Sends sends;
  private final int[] senders;
  private final int[][] indexes;
  private final int[] dsts;
  private long steps;

  Scripts(Sends sends, int[] chosen) {
    this.sends = sends;
    senders = sends.parties().senders();
    IntArrayList[] own = new IntArrayList[sends.parties().size()];
    Arrays.setAll(own, party -> new IntArrayList());
    dsts = new int[sends.size()];
    for (int index : chosen) {
      own[sends.get(index).src()].add(index);
      dsts[index] = sends.get(index).dst();
    }
    indexes = Arrays.stream(own).map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  /** The work done so far, in sends and parties looked at. */
  long steps() {
    return steps;
  }

  List<Send> earliest(int[] place) {
    steps += senders.length;
    return IntStream.of(senders)
        .filter(src -> place[src] < indexes[src].length)
        .map(src -> indexes[src][place[src]])
        .sorted()
        .limit(EARLIEST)
        .mapToObj(sends::get)
        .toList();
  }

  /** The sends from one place to another, in order of time. */
  int[] between(int[] from, int[] to) {
    return IntStream.of(senders)
        .flatMap(src -> Arrays.stream(indexes[src], from[src], to[src]))
        .sorted()
        .toArray();
  }

  /**
   * The farthest places at which a loop of one round can end. A party receives the messages of a
   * phase before it starts on the next, so its next send cannot be older than any of them.
   */
  List<int[]> loopEnds(int[] from, Round round) {
    if (!fits(from, round)) {
      return List.of();
    }
    int[] place = from.clone();
    long[] awaitedNs = new long[place.length];
    Arrays.fill(awaitedNs, Long.MIN_VALUE);
    List<int[]> ends = new ArrayList<>();
    do {
      pass(place, round, awaitedNs);
      boolean mayEnd = true;
      for (int party : senders) {
        if (nextNs(place, party) < awaitedNs[party]) {
          if (round.peersOf(party).length == 0) {
            return ends;
          }
          mayEnd = false;
        }
      }
      if (mayEnd) {
        ends.add(0, place.clone());
        ends.subList(Math.min(ENDS_KEPT, ends.size()), ends.size()).clear();
      }
    } while (fits(place, round));
    if (round.pattern() == Pattern.RING || round.pattern() == Pattern.PAIRS) {
      int[] early = rewound(place, round, burst(place));
      if (IntStream.of(senders).allMatch(src -> early[src] >= from[src])
          && !Arrays.equals(early, from)) {
        ends.add(early);
      }
    }
    return ends;
  }

  /** Where the loop ends if its last rounds were the first burst of a sweep. */
  private int[] rewound(int[] place, Round round, int rounds) {
    int[] early = place.clone();
    IntStream.of(senders).forEach(src -> early[src] -= rounds * round.peersOf(src).length);
    return early;
  }

  /**
   * The fewest sends in a row that a party makes to its next peer, counted no further than a sweep
   * through half of the parties has room for.
   */
  int burst(int[] place) {
    int least = 2 * indexes[senders[0]].length / indexes.length;
    for (int src : senders) {
      int[] own = indexes[src];
      int run = 0;
      while (run < least
          && place[src] + run < own.length
          && dsts[own[place[src] + run]] == dsts[own[place[src]]]) {
        run++;
      }
      steps += run;
      least = run;
    }
    return least;
  }

  /** How many parties change their size, tag or kind of call at a place. */
  int changes(int[] place) {
    int changes = 0;
    for (int src : senders) {
      if (place[src] > 0 && place[src] < indexes[src].length) {
        Send last = sends.get(indexes[src][place[src] - 1]);
        Send next = sends.get(indexes[src][place[src]]);
        boolean same =
            last.bytes() == next.bytes()
                && last.tag() == next.tag()
                && last.collective() == next.collective();
        changes += same ? 0 : 1;
      }
    }
    return changes;
  }

  private void pass(int[] place, Round round, long[] awaitedNs) {
    long toAllNs = Long.MIN_VALUE;
    for (int src : senders) {
      for (int k = round.peersOf(src).length; k > 0; k--) {
        Send send = sends.get(indexes[src][place[src]++]);
        if (send.dst() == Send.GROUP) {
          toAllNs = Math.max(toAllNs, send.timeNs());
        } else {
          awaitedNs[send.dst()] = Math.max(awaitedNs[send.dst()], send.timeNs());
        }
      }
    }
    for (int party : senders) {
      awaitedNs[party] = Math.max(awaitedNs[party], toAllNs);
    }
  }

  private long nextNs(int[] place, int party) {
    int[] own = indexes[party];
    return place[party] < own.length ? sends.get(own[place[party]]).timeNs() : Long.MAX_VALUE;
  }

  /** Whether each party's next sends are its part of the round, in any order. */
  private boolean fits(int[] place, Round round) {
    boolean any = false;
    for (int src : senders) {
      int[] peers = round.peersOf(src);
      steps++;
      if (peers.length > 0 && !goTo(peers, indexes[src], place[src])) {
        return false;
      }
      any |= peers.length > 0;
    }
    return any;
  }

  private boolean goTo(int[] peers, int[] own, int from) {
    if (from + peers.length > own.length || Arrays.binarySearch(peers, dsts[own[from]]) < 0) {
      return false;
    }
    steps += peers.length;
    int[] actual = new int[peers.length];
    Arrays.setAll(actual, k -> dsts[own[from + k]]);
    Arrays.sort(actual);
    return Arrays.equals(actual, peers);
  }
}
