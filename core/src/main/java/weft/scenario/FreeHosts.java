package weft.scenario;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import weft.fabric.Fabric;

/** The hosts that nobody has yet, by leaf, and the rules by which they are handed out. */
final class FreeHosts {
  private final List<List<String>> leaves;
  private final Set<String> taken = new HashSet<>();

  /** The unused hosts of leaves that somebody has for their own. They go last. */
  private final Set<String> reserved = new HashSet<>();

  FreeHosts(Fabric fabric) {
    leaves = fabric.hostsByLeaf();
  }

  void take(String host) {
    taken.add(host);
  }

  /** As many as are left, if those are fewer than {@code count}. */
  List<String> take(Placement.Rule rule, int count, boolean forServers, Random random) {
    List<String> hosts =
        inOrder(rule, forServers, random).stream()
            .filter(host -> !taken.contains(host))
            .sorted(Comparator.comparing(reserved::contains))
            .limit(count)
            .toList();
    taken.addAll(hosts);
    if (rule == Placement.Rule.OWN_LEAVES) {
      Set<String> own = Set.copyOf(hosts);
      leaves.stream().filter(leaf -> !Collections.disjoint(own, leaf)).forEach(reserved::addAll);
    }
    return hosts;
  }

  private List<String> inOrder(Placement.Rule rule, boolean forServers, Random random) {
    return switch (rule) {
      case CONTIGUOUS -> joined(leaves);
      case RANDOM -> shuffled(joined(leaves), random);
      case SAME_PORT -> acrossLeaves(0);
      case SPREAD -> acrossLeaves(1);
      case OWN_LEAVES -> {
        List<List<String>> order = new ArrayList<>(forServers ? leaves : shuffled(leaves, random));
        Collections.reverse(order);
        order.sort(Comparator.comparing(leaf -> !Collections.disjoint(taken, leaf)));
        yield joined(order);
      }
    };
  }

  /** One host of each leaf, then another; from leaf to leaf, the port moves on by {@code step}. */
  private List<String> acrossLeaves(int step) {
    List<String> order = new ArrayList<>();
    int widest = leaves.stream().mapToInt(List::size).max().orElse(0);
    for (int round = 0; round < widest; round++) {
      for (int number = 0; number < leaves.size(); number++) {
        List<String> leaf = leaves.get(number);
        if (round < leaf.size()) {
          order.add(leaf.get((round + step * number) % leaf.size()));
        }
      }
    }
    return order;
  }

  private static List<String> joined(List<List<String>> groups) {
    return groups.stream().flatMap(List::stream).toList();
  }

  private static <T> List<T> shuffled(List<T> items, Random random) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }
}
