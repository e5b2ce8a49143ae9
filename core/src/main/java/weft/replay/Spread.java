package weft.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.diagnose.time.Rank;

/**
 * Which ranks share a host.
 *
 * @param hostOf by rank; hosts are numbered in the order of their first ranks
 * @param names of the hosts; empty unless these are the run's own, and it names them all
 */
record Spread(List<Integer> hostOf, int hosts, List<String> names) {
  /** A rank whose host is unknown has one to itself. */
  static Spread recorded(List<Rank> ranks) {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    List<Integer> hostOf = new ArrayList<>();
    int hosts = 0;
    for (Rank rank : ranks) {
      Integer known = rank.host() == null ? null : numbers.putIfAbsent(rank.host(), hosts);
      hostOf.add(known == null ? hosts++ : known);
    }
    return new Spread(
        hostOf, hosts, numbers.size() == hosts ? List.copyOf(numbers.keySet()) : List.of());
  }

  static Spread inBlocks(int ranks, int perHost) {
    List<Integer> hostOf = IntStream.range(0, ranks).mapToObj(rank -> rank / perHost).toList();
    return new Spread(hostOf, (ranks - 1) / perHost + 1, List.of());
  }

  int ranks() {
    return hostOf.size();
  }

  boolean apart(int rank, int other) {
    return hostOf.get(rank).intValue() != hostOf.get(other).intValue();
  }

  boolean apart(Collective collective) {
    int first = collective.members().get(0).post().rank;
    return collective.members().stream().anyMatch(member -> apart(first, member.post().rank));
  }
}
