package weft.advise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import weft.fabric.Fabric;

/**
 * Finds places for servers whose static routes share few links with the routes to other hosts.
 * Congestion spreads back along the routes to a server, so the servers should all use the same few
 * links, as far as those can carry them.
 */
final class QuietPlaces {
  /** Larger fabrics are judged by a sample of their leaves, which bounds time and memory. */
  private static final int MOST_SOURCES = 96;

  private final Fabric fabric;
  private final List<Place> places = new ArrayList<>();

  /** By channel, the routes to any host that cross it. */
  private final double[] routes;

  /** The channels between switches that lead to a host, and the share of its traffic on each. */
  @SuppressWarnings("ArrayRecordComponent") // Compared by identity.
  private record Place(String host, long bitsPerSecond, int[] channels, float[] shares) {}

  QuietPlaces(Fabric fabric, Predicate<String> candidate) {
    this.fabric = fabric;
    routes = new double[fabric.channels().size()];
    List<List<String>> leaves = fabric.hostsByLeaf();
    int[] sources = new int[Math.min(MOST_SOURCES, leaves.size())];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = fabric.terminal(leaves.get(i * leaves.size() / sources.length).get(0)).id();
    }
    fabric.hosts().forEach(host -> survey(host, sources, candidate.test(host)));
  }

  int count() {
    return places.size();
  }

  /**
   * Takes the cheapest place, again and again.
   *
   * @param headroom how many times its rate a link may be asked for when all servers are busy
   */
  List<String> choose(int count, double headroom) {
    double[] loads = new double[routes.length];
    List<Place> free = new ArrayList<>(places);
    List<String> chosen = new ArrayList<>();
    while (chosen.size() < count) {
      Place best =
          free.stream()
              .map(place -> Map.entry(place, cost(place, loads, headroom)))
              .min(
                  Map.Entry.<Place, Double>comparingByValue()
                      .thenComparing(Comparator.comparing(e -> -e.getKey().bitsPerSecond)))
              .orElseThrow()
              .getKey();
      free.remove(best);
      chosen.add(best.host);
      for (int i = 0; i < best.channels.length; i++) {
        loads[best.channels[i]] += (double) best.shares[i] * best.bitsPerSecond;
      }
    }
    return chosen;
  }

  /** The routes that it newly disturbs. Overloading a link weighs as much as disturbing all. */
  private double cost(Place place, double[] loads, double headroom) {
    double cost = 0;
    for (int i = 0; i < place.channels.length; i++) {
      int channel = place.channels[i];
      double added = (double) place.shares[i] * place.bitsPerSecond;
      double excess =
          loads[channel] + added - headroom * fabric.channels().get(channel).bitsPerSecond();
      cost += loads[channel] == 0 ? routes[channel] : 0;
      cost += Math.max(0, Math.min(added, excess)) / place.bitsPerSecond * fabric.hosts().size();
    }
    return cost;
  }

  private void survey(String host, int[] sources, boolean candidate) {
    int terminal = fabric.terminal(host).id();
    Map<Integer, Integer> crossings = new HashMap<>();
    int reached = 0;
    for (int source : sources) {
      int[] path = fabric.path(source, terminal);
      reached += path.length > 0 || source == terminal ? 1 : 0;
      for (int hop = 1; hop < path.length - 1; hop++) {
        crossings.merge(path[hop], 1, Integer::sum);
      }
    }
    int[] channels = new int[crossings.size()];
    float[] shares = new float[channels.length];
    int next = 0;
    for (Map.Entry<Integer, Integer> crossing : crossings.entrySet()) {
      channels[next] = crossing.getKey();
      shares[next] = (float) crossing.getValue() / sources.length;
      routes[channels[next]] += shares[next];
      next++;
    }
    if (candidate && reached == sources.length) {
      long rate = fabric.channels().get(fabric.terminal(host).channel()).bitsPerSecond();
      places.add(new Place(host, rate, channels, shares));
    }
  }
}
