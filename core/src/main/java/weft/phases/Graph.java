package weft.phases;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Who sends to whom, without the amounts. */
final class Graph {
  record Edge(int src, int dst) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Edge edge && edge.src == src && edge.dst == dst;
    }

    /** A record's own hash collides on dense graphs, and so does the sum that a set takes. */
    @Override
    public int hashCode() {
      return HashCommon.murmurHash3(HashCommon.mix(src) + dst);
    }
  }

  private final Parties parties;
  private final List<Edge> edges;
  private final Int2ObjectMap<IntSet> peers = new Int2ObjectOpenHashMap<>();

  Graph(Parties parties, List<Edge> edges) {
    this.parties = parties;
    this.edges = edges;
    for (Edge edge : edges) {
      peers.computeIfAbsent(edge.src(), src -> new IntOpenHashSet(4)).add(edge.dst());
    }
  }

  Parties parties() {
    return parties;
  }

  List<Edge> edges() {
    return edges;
  }

  IntSet peersOf(int src) {
    return peers.getOrDefault(src, IntSets.EMPTY_SET);
  }

  /** The parties that send or receive, in order. */
  int[] active() {
    return edges.stream()
        .flatMapToInt(edge -> IntStream.of(edge.src(), edge.dst()))
        .distinct()
        .sorted()
        .toArray();
  }

  /** The same edges, with the idle parties left out and the others renumbered. */
  Graph amongActive() {
    int[] active = active();
    return new Graph(
        parties.only(active),
        edges.stream()
            .map(
                e ->
                    new Edge(
                        Arrays.binarySearch(active, e.src), Arrays.binarySearch(active, e.dst)))
            .toList());
  }

  /**
   * From 0 to 1: the edges that both this graph and an ideal one have, as a share of those that
   * either has. An ideal edge that cannot be observed counts for nothing.
   *
   * @param senders the rows to compare
   * @param ideal the distinct peers of a sender
   */
  double likeness(int[] senders, IntFunction<int[]> ideal) {
    long both = 0;
    long either = 0;
    for (int src : senders) {
      IntSet actual = peersOf(src);
      either += actual.size();
      for (int dst : ideal.apply(src)) {
        if (actual.contains(dst)) {
          both++;
        } else if (parties.observable(src, dst)) {
          either++;
        }
      }
    }
    return either == 0 ? 0 : (double) both / either;
  }
}
