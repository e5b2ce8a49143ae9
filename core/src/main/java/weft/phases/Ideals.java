package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import weft.phases.Graph.Edge;
import weft.units.Human;

/** The patterns that depend on how the parties are numbered, other than grids. */
final class Ideals {
  private Ideals() {}

  /** Those worth comparing with a graph. Where few ranks make two alike, the earlier one wins. */
  static List<Ideal> candidates(Graph graph) {
    int n = graph.parties().size();
    List<Ideal> ideals = new ArrayList<>();
    Ideal toOne = allToOne(graph.parties(), commonest(graph, Edge::dst));
    Ideal fromOne = oneToAll(graph.parties(), commonest(graph, Edge::src));
    ideals.addAll(graph.peersOf(0).isEmpty() ? List.of(toOne, fromOne) : List.of(fromOne, toOne));
    int shift = commonest(graph, edge -> Math.floorMod(edge.dst() - edge.src(), n));
    int signed = 2 * shift > n ? shift - n : shift;
    if (2 * shift != n) {
      ideals.add(shifts(new Form(Pattern.RING, "shift " + signed), n, shift));
    }
    boolean dense = 2L * graph.edges().size() >= (long) graph.parties().senders().length * n / 4;
    if (n > 2 && (dense || (graph.parties().hasVantage() && graph.edges().size() >= n))) {
      ideals.add(new Ideal(allToAll(n), src -> others(n, src)));
    }
    if (n > 3) {
      ideals.add(shifts(new Form(Pattern.RING, "both ways"), n, 1, n - 1));
      if (Math.abs(signed) == 1) {
        Form open = new Form(Pattern.RING, "shift " + signed, "open");
        ideals.add(single(open, n, src -> src + signed));
      }
      ideals.addAll(butterflies(n));
    }
    return ideals;
  }

  static Form allToAll(int parties) {
    return new Form(Pattern.ALL_TO_ALL, Human.count(parties, "rank"));
  }

  static Form rooted(Pattern pattern, Parties parties, int root, String detail) {
    return new Form(pattern, "root " + parties.label(root), detail);
  }

  private static Ideal allToOne(Parties parties, int root) {
    return single(rooted(Pattern.ALL_TO_ONE, parties, root, ""), parties.size(), src -> root);
  }

  private static Ideal oneToAll(Parties parties, int root) {
    return new Ideal(
        rooted(Pattern.ONE_TO_ALL, parties, root, ""),
        src -> src == root ? others(parties.size(), root) : new int[0]);
  }

  static List<Ideal> butterflies(int n) {
    int[] steps = IntStream.iterate(1, step -> step < n, step -> 2 * step).toArray();
    String stages = Human.count(steps.length, "stage");
    Form dissemination = new Form(Pattern.BUTTERFLY, stages, "dissemination");
    Ideal exchange =
        new Ideal(
            new Form(Pattern.BUTTERFLY, stages),
            src -> IntStream.of(steps).map(step -> src ^ step).filter(dst -> dst < n).toArray());
    // Among four ranks, dissemination is no more than two shifts.
    return n == 4
        ? List.of(exchange)
        : List.of(
            exchange,
            shifts(dissemination, n, steps),
            shifts(dissemination, n, IntStream.of(steps).map(step -> n - step).toArray()));
  }

  private static Ideal shifts(Form form, int n, int... shifts) {
    return new Ideal(form, src -> IntStream.of(shifts).map(shift -> (src + shift) % n).toArray());
  }

  private static Ideal single(Form form, int n, IntUnaryOperator peer) {
    return new Ideal(
        form,
        src -> {
          int dst = peer.applyAsInt(src);
          return dst >= 0 && dst < n && dst != src ? new int[] {dst} : new int[0];
        });
  }

  private static int[] others(int n, int party) {
    return IntStream.range(0, n).filter(other -> other != party).toArray();
  }

  private static int commonest(Graph graph, ToIntFunction<Edge> feature) {
    Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
    graph.edges().forEach(edge -> counts.addTo(feature.applyAsInt(edge), 1));
    return counts.int2IntEntrySet().stream()
        .max(
            Comparator.comparingInt(Int2IntMap.Entry::getIntValue)
                .thenComparingInt(e -> -e.getIntKey()))
        .orElseThrow()
        .getIntKey();
  }
}
