package weft.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.hosts.HostList;
import weft.topology.Finding.Kind;
import weft.units.Human;

/** Finds pairs without a route, and tables that crowd some links while their like have room. */
final class RouteFindings {
  /** The busiest link of a bundle against their mean. */
  private static final double CROWDED = 1.4;

  private final Fabric fabric;
  private final Islands islands;
  private final RouteCensus census;
  private final List<Finding> findings = new ArrayList<>();

  private record Crowding(int node, double factor, String text) {}

  private RouteFindings(Fabric fabric) {
    this.fabric = fabric;
    islands = new Islands(fabric);
    census = new RouteCensus(fabric, islands);
  }

  static List<Finding> of(Fabric fabric) {
    RouteFindings routes = new RouteFindings(fabric);
    routes.findUnplugged();
    routes.findIslands();
    routes.findLost();
    if (fabric.hasTables()) {
      routes.findCrowding();
    }
    return routes.findings;
  }

  private void findUnplugged() {
    boolean[] plugged = new boolean[fabric.nodes().size()];
    fabric.channels().forEach(channel -> plugged[channel.node()] = true);
    List<String> names =
        fabric.nodes().stream()
            .filter(n -> !n.isSwitch() && !plugged[n.id()])
            .map(n -> n.name())
            .toList();
    if (!names.isEmpty()) {
      findings.add(
          Finding.of(
              Kind.UNREACHABLE,
              names.size(),
              Human.count(names.size(), "unreachable adapter") + ", without a link",
              names));
    }
  }

  private void findIslands() {
    List<List<Terminal>> parts = islands.terminals();
    if (parts.size() > 1) {
      long all = fabric.terminals().size();
      long pairs = parts.stream().mapToLong(part -> part.size() * (all - part.size())).sum();
      findings.add(
          Finding.of(
              Kind.UNREACHABLE,
              pairs,
              Human.count(pairs, "unreachable pair")
                  + ", since no cable joins these "
                  + parts.size()
                  + " parts",
              parts.stream()
                  .map(part -> HostList.compress(part.stream().map(Terminal::host).toList()))
                  .toList()));
    }
  }

  private void findLost() {
    long pairs = census.lost.values().stream().mapToLong(RouteCensus.Lost::pairs).sum();
    List<String> places =
        census.lost.entrySet().stream()
            .sorted(Comparator.comparingLong(entry -> -entry.getValue().pairs()))
            .map(
                entry ->
                    "%s at %s, such as %s to %s"
                        .formatted(
                            Human.count(entry.getValue().pairs()),
                            Links.name(fabric, entry.getKey()),
                            fabric.terminals().get(entry.getValue().source()).host(),
                            fabric.terminals().get(entry.getValue().destination()).host()))
            .toList();
    if (pairs > 0) {
      findings.add(
          Finding.of(
              Kind.UNREACHABLE,
              pairs,
              Human.count(pairs, "unreachable pair")
                  + ", since the tables end, loop or lead astray",
              places));
    }
  }

  private void findCrowding() {
    List<Crowding> crowded = new ArrayList<>();
    Links.uplinks(fabric)
        .forEach(
            (node, links) -> {
              int[] up = links.stream().mapToInt(Channel::id).toArray();
              judge(node, "up from", up, crowded);
              judge(
                  node,
                  "down to",
                  Arrays.stream(up).map(channel -> channel ^ 1).toArray(),
                  crowded);
            });
    if (crowded.isEmpty()) {
      return;
    }
    crowded.sort(Comparator.comparingDouble(each -> -each.factor));
    long switches = crowded.stream().mapToInt(Crowding::node).distinct().count();
    findings.add(
        Finding.of(
            Kind.UNBALANCED,
            switches,
            "unbalanced routes on the uplinks of "
                + switches
                + (switches == 1 ? " switch" : " switches"),
            crowded.stream().map(Crowding::text).toList()));
  }

  /** A table cannot split a destination, so with few of them uneven links are nobody's fault. */
  private void judge(int node, String direction, int[] bundle, List<Crowding> crowded) {
    LongSummaryStatistics routes =
        Arrays.stream(bundle).mapToLong(c -> census.routes[c]).summaryStatistics();
    LongSummaryStatistics destinations =
        Arrays.stream(bundle).mapToLong(c -> census.destinations[c]).summaryStatistics();
    double factor = routes.getMax() / routes.getAverage();
    if (factor >= CROWDED && destinations.getMax() > Math.ceil(destinations.getAverage())) {
      crowded.add(
          new Crowding(
              node,
              factor,
              "the %d links %s %s carry %s to %s routes each"
                  .formatted(
                      bundle.length,
                      direction,
                      Links.name(fabric, node),
                      Human.count(routes.getMin()),
                      Human.count(routes.getMax()))));
    }
  }
}
