package weft.phases;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds phases of a single round, such as one gather after a loop. They are too short to pay for a
 * cut, but show when each kind of send in a piece has a clear pattern of its own.
 */
final class Strands {
  private static final int MAX_KINDS = 6;

  /** Kinds that all alternate faster than this are the steps of one steady loop. */
  private static final double LOOP_ROUNDS = 3;

  private record Kind(boolean collective, boolean toGroup, int sizeClass, int tag) {
    static Kind of(Send send, boolean byTag) {
      return new Kind(
          send.collective(), send.dst() == Send.GROUP, send.sizeClass(), byTag ? send.tag() : 0);
    }
  }

  private final Sends sends;
  private final Joiner joiner;

  Strands(Sends sends, Joiner joiner) {
    this.sends = sends;
    this.joiner = joiner;
  }

  /** In order of time; the piece itself if it has no such parts. */
  List<Piece> separate(Piece piece) {
    List<Piece> parts = separate(piece, false);
    return parts.size() > 1 ? parts : separate(piece, true);
  }

  private List<Piece> separate(Piece piece, boolean byTag) {
    Map<Kind, Map<Integer, List<IntArrayList>>> runs = new LinkedHashMap<>();
    Map<Integer, Kind> lastKind = new HashMap<>();
    for (int index : piece.indexes()) {
      Send send = sends.get(index);
      Kind kind = Kind.of(send, byTag);
      List<IntArrayList> own =
          runs.computeIfAbsent(kind, unseen -> new HashMap<>())
              .computeIfAbsent(send.src(), src -> new ArrayList<>());
      if (!kind.equals(lastKind.put(send.src(), kind))) {
        own.add(new IntArrayList());
      }
      own.get(own.size() - 1).add(index);
      if (runs.size() > MAX_KINDS || send.count() > 1) {
        return List.of(piece);
      }
    }
    if (runs.size() == 1) {
      return List.of(piece);
    }
    List<List<int[]>> kinds =
        runs.values().stream().map(each -> occurrences(List.copyOf(each.values()))).toList();
    if (!areDistinctPhases(kinds)) {
      return List.of(piece);
    }
    return kinds.stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(Strands::middle))
        .map(joiner::piece)
        .toList();
  }

  /**
   * Puts the k-th runs of all ranks together. A rank that was silent between two occurrences has
   * fewer runs, and its sends go to the nearest.
   */
  private static List<int[]> occurrences(List<List<IntArrayList>> runsByRank) {
    int count = runsByRank.stream().mapToInt(List::size).max().orElseThrow();
    List<IntArrayList> all = IntStream.range(0, count).mapToObj(k -> new IntArrayList()).toList();
    IntArrayList unplaced = new IntArrayList();
    for (List<IntArrayList> own : runsByRank) {
      for (int k = 0; k < own.size(); k++) {
        (own.size() == count ? all.get(k) : unplaced).addAll(own.get(k));
      }
    }
    all.forEach(each -> each.sort(null));
    int[] borders =
        IntStream.range(1, count)
            .map(k -> (all.get(k - 1).topInt() + all.get(k).getInt(0)) >>> 1)
            .toArray();
    unplaced.sort(null);
    int k = 0;
    for (int index : unplaced.toIntArray()) {
      while (k < borders.length && index > borders[k]) {
        k++;
      }
      all.get(k).add(index);
    }
    return all.stream().map(each -> each.intStream().sorted().toArray()).toList();
  }

  private boolean areDistinctPhases(List<List<int[]>> kinds) {
    List<Piece> firsts = kinds.stream().map(each -> joiner.piece(each.get(0))).toList();
    boolean once = kinds.stream().allMatch(each -> each.size() == 1);
    return firsts.stream().noneMatch(first -> first.form().isVague())
        && firsts.stream().map(first -> first.form().pattern()).distinct().count() == kinds.size()
        && firsts.stream().filter(first -> first.matrix().isUniform()).count() >= kinds.size() - 1
        && (once || firsts.stream().anyMatch(first -> first.matrix().rounds() >= LOOP_ROUNDS))
        && kinds.stream().allMatch(this::keepsItsForm);
  }

  private boolean keepsItsForm(List<int[]> occurrences) {
    Form form = joiner.piece(occurrences.get(0)).form();
    return occurrences.stream().allMatch(each -> joiner.piece(each).form().equals(form));
  }

  private static int middle(int[] indexes) {
    return indexes[indexes.length / 2];
  }
}
