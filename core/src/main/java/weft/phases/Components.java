package weft.phases;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.phases.Graph.Edge;
import weft.units.Human;

/** The patterns that hold however the parties are numbered, told from degrees and connectedness. */
final class Components {
  private static final double MIN_DENSITY = 0.9;

  private final Graph graph;
  private final int[] active;
  private final int[] in;
  private final int[] leader;
  private final int[] members;

  private Components(Graph graph) {
    this.graph = graph;
    int n = graph.parties().size();
    active = graph.active();
    in = new int[n];
    leader = IntStream.range(0, n).toArray();
    for (Edge edge : graph.edges()) {
      in[edge.dst()]++;
      leader[find(edge.src())] = find(edge.dst());
    }
    members = new int[n];
    Arrays.stream(active).forEach(party -> members[find(party)]++);
  }

  static Optional<Form> name(Graph graph) {
    return new Components(graph).name();
  }

  private Optional<Form> name() {
    int largest = IntStream.of(members).max().orElseThrow();
    boolean connected = largest == active.length;
    if (largest == 2) {
      return Optional.of(new Form(Pattern.PAIRS, pairs()));
    }
    if (!connected && areCliques()) {
      return Optional.of(new Form(Pattern.ALL_TO_ALL, "groups of " + largest));
    }
    if (IntStream.of(active).allMatch(party -> in[party] == 1 && out(party) == 1)) {
      return Optional.of(new Form(Pattern.RING, ""));
    }
    if (largest > 3 && isSymmetric() && IntStream.of(active).allMatch(party -> out(party) == 2)) {
      return Optional.of(new Form(Pattern.RING, "", "both ways"));
    }
    boolean spans = connected && active.length == graph.parties().size() && active.length > 3;
    return spans && graph.edges().size() == active.length - 1 ? tree() : Optional.empty();
  }

  /** A sample of the senders does not show how many pairs there are. */
  private String pairs() {
    return graph.parties().isSample() ? "" : Human.count(active.length / 2, "pair");
  }

  private Optional<Form> tree() {
    int[] sources = IntStream.of(active).filter(party -> in[party] == 0).toArray();
    int[] sinks = IntStream.of(active).filter(party -> out(party) == 0).toArray();
    if (sources.length == 1 && sinks.length == 1) {
      return Optional.of(new Form(Pattern.RING, "", "open"));
    }
    if (sources.length == 1) {
      return Optional.of(Ideals.rooted(Pattern.ONE_TO_ALL, graph.parties(), sources[0], "tree"));
    }
    return sinks.length == 1
        ? Optional.of(Ideals.rooted(Pattern.ALL_TO_ONE, graph.parties(), sinks[0], "tree"))
        : Optional.empty();
  }

  private boolean areCliques() {
    long possible =
        IntStream.of(graph.parties().senders())
            .mapToLong(party -> Math.max(0, members[find(party)] - 1))
            .sum();
    return graph.edges().size() >= MIN_DENSITY * possible;
  }

  private boolean isSymmetric() {
    return graph.edges().stream().allMatch(edge -> graph.peersOf(edge.dst()).contains(edge.src()));
  }

  private int out(int party) {
    return graph.peersOf(party).size();
  }

  private int find(int party) {
    int at = party;
    while (leader[at] != at) {
      leader[at] = leader[leader[at]];
      at = leader[at];
    }
    return at;
  }
}
