package weft.phases;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weft.phases.Graph.Edge;
import weft.phases.Matrix.Cell;
import weft.units.Human;

/** Names a matrix after the pattern that its pairs are most like. */
final class Classifier {
  private static final double MIN_LIKENESS = 0.85;

  /** Small graphs come back often in a cyclic program; large ones would fill the memory. */
  private static final int MAX_REMEMBERED_EDGES = 200_000;

  private final Parties parties;
  private final Map<Set<Edge>, Form> known = new HashMap<>();
  private int rememberedEdges;

  Classifier(Parties parties) {
    this.parties = parties;
  }

  Form name(Matrix matrix) {
    List<Cell> direct = matrix.cells().stream().filter(c -> c.dst() != Send.GROUP).toList();
    if (direct.isEmpty() || 2 * bytes(direct) < matrix.bytes()) {
      return ofGroups(matrix.cells().stream().filter(c -> c.dst() == Send.GROUP).toList());
    }
    List<Cell> usual = Matrix.withoutStrays(direct, Cell::sends);
    Form form = ofPairs(usual);
    boolean justTwo = parties.size() == 2 && !matrix.isCollective();
    if (usual.size() == 1 && (justTwo || form.is(Pattern.PAIRS))) {
      String way = parties.label(usual.get(0).src()) + " to " + parties.label(usual.get(0).dst());
      return new Form(Pattern.PAIRS, "1 pair", way);
    }
    if (form.is(Pattern.IRREGULAR) || form.is(Pattern.ALL_TO_ALL)) {
      List<Cell> heavy = Matrix.withoutStrays(direct, Cell::bytes);
      if (heavy.size() < direct.size() && !ofPairs(heavy).isVague()) {
        form = ofPairs(heavy);
      }
    }
    if (form.is(Pattern.IRREGULAR) && ofPairs(direct).is(Pattern.ALL_TO_ALL)) {
      form = ofPairs(direct);
    }
    return form.is(Pattern.BUTTERFLY) && form.detail().isEmpty() ? ofCube(form, matrix) : form;
  }

  /**
   * A butterfly has the pairs of a 2x2x2 grid. In a periodic grid one peer is the neighbour on both
   * sides, and so gets two messages in a row.
   */
  private Form ofCube(Form butterfly, Matrix matrix) {
    int n = parties.size();
    boolean twice = matrix.burst() >= 1.5 && matrix.burst() <= 4.5;
    if (matrix.isCollective() || !twice || Integer.bitCount(n) != 1 || n > 16) {
      return butterfly;
    }
    String shape = String.join("x", Collections.nCopies(Integer.numberOfTrailingZeros(n), "2"));
    return new Form(Pattern.STENCIL, shape, "periodic");
  }

  private Form ofGroups(List<Cell> cells) {
    List<Cell> senders = Matrix.withoutStrays(cells, Cell::bytes);
    int group = senders.stream().mapToInt(Cell::peers).max().orElseThrow() + 1;
    boolean everyone = group >= parties.size();
    if (senders.size() == 1) {
      return Ideals.rooted(Pattern.ONE_TO_ALL, parties, senders.get(0).src(), "");
    }
    if (!everyone && (long) senders.size() * group <= parties.senders().length) {
      return new Form(Pattern.ONE_TO_ALL, Human.count(senders.size(), "root"));
    }
    return everyone
        ? Ideals.allToAll(parties.size())
        : new Form(Pattern.ALL_TO_ALL, "groups of " + group);
  }

  private Form ofPairs(List<Cell> cells) {
    Set<Edge> edges =
        cells.stream().map(c -> new Edge(c.src(), c.dst())).collect(Collectors.toSet());
    Form form = known.get(edges);
    if (form == null) {
      form = ofGraph(new Graph(parties, List.copyOf(edges)));
      if (rememberedEdges + edges.size() <= MAX_REMEMBERED_EDGES) {
        rememberedEdges += edges.size();
        known.put(edges, form);
      }
    }
    return form;
  }

  private static Form ofGraph(Graph graph) {
    int[] senders = graph.parties().senders();
    List<Ideal> ideals = new ArrayList<>(Ideals.candidates(graph));
    if (graph.parties().size() > 2
        && (graph.edges().size() > senders.length || graph.parties().hasVantage())) {
      ideals.addAll(Grid.likeliest(graph));
    }
    Form best = Form.IRREGULAR;
    double highest = MIN_LIKENESS;
    for (Ideal ideal : ideals) {
      double likeness = highest < 1 ? graph.likeness(senders, ideal.peers()) : 0;
      if (likeness > highest) {
        best = ideal.form();
        highest = likeness;
      }
    }
    if (highest < 1) {
      best = Components.name(graph).orElse(best);
    }
    boolean someIdle = graph.active().length < graph.parties().size();
    return best.is(Pattern.IRREGULAR) && someIdle && !graph.parties().isSample()
        ? ofGraph(graph.amongActive())
        : best;
  }

  private static long bytes(List<Cell> cells) {
    return cells.stream().mapToLong(Cell::bytes).sum();
  }
}
