package weft.topology;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Speed;
import weft.topology.Finding.Kind;
import weft.units.Human;

/** Finds links that are worse than their like, or absent. No input says what was planned. */
final class LinkFindings {
  private static final int MANY_SIBLINGS = 4;

  private final Fabric fabric;
  private final List<Finding> findings = new ArrayList<>();

  private LinkFindings(Fabric fabric) {
    this.fabric = fabric;
  }

  static List<Finding> of(Fabric fabric) {
    LinkFindings links = new LinkFindings(fabric);
    links.compare(
        "host link",
        fabric.terminals().stream().map(t -> fabric.channels().get(t.channel())).toList());
    links.compare(
        "switch link",
        fabric.channels().stream()
            .filter(c -> c.id() % 2 == 0 && Links.joinsSwitches(fabric, c))
            .toList());
    links.findMissing();
    return links.findings;
  }

  /** Hosts are often a generation behind the switches, so each sort has its own standard. */
  private void compare(String sort, List<Channel> links) {
    List<Channel> known = links.stream().filter(link -> lanes(link) > 0).toList();
    belowUsual(
        Kind.NARROW,
        sort,
        known,
        this::lanes,
        (own, usual) -> "only %dx wide, where %dx is usual".formatted(own, usual));
    belowUsual(
        Kind.SLOW,
        sort,
        links.stream().filter(link -> fabric.cable(link.id()).bitsPerS() != null).toList(),
        link -> link.bitsPerSecond() / Math.max(lanes(link), 1),
        (own, usual) ->
            "at %s, where %s is usual".formatted(speed(own, known), speed(usual, known)));
  }

  private static String speed(long rate, List<Channel> withLanes) {
    Speed speed = withLanes.isEmpty() ? null : Speed.carrying(rate);
    return speed == null
        ? Links.rate((double) rate)
        : speed + " (" + Links.rate((double) rate) + " a lane)";
  }

  private void belowUsual(
      Kind kind,
      String sort,
      List<Channel> links,
      ToLongFunction<Channel> measure,
      BiFunction<Long, Long, String> words) {
    TreeMap<Long, List<Channel>> groups =
        links.stream().collect(groupingBy(measure::applyAsLong, TreeMap::new, toList()));
    if (groups.isEmpty()) {
      return;
    }
    long usual =
        Collections.max(
                groups.descendingMap().entrySet(),
                (a, b) -> a.getValue().size() - b.getValue().size())
            .getKey();
    groups
        .headMap(usual)
        .forEach(
            (value, group) ->
                findings.add(
                    Finding.of(
                        kind,
                        group.size(),
                        Human.count(group.size(), kind.label() + " " + sort)
                            + ", "
                            + words.apply(value, usual),
                        group.stream().map(link -> fabric.describe(link.id())).toList())));
  }

  private long lanes(Channel link) {
    return Objects.requireNonNullElse(fabric.cable(link.id()).lanes(), 0);
  }

  private void findMissing() {
    Map<Integer, Map<Integer, Long>> wirings = new TreeMap<>();
    Links.uplinks(fabric)
        .forEach(
            (node, up) ->
                wirings.put(node, up.stream().collect(groupingBy(Channel::peer, counting()))));
    Map<Map<Integer, Long>, Long> alike =
        wirings.values().stream().collect(groupingBy(w -> w, counting()));
    Map<Map<Integer, Long>, Map<Integer, Long>> expected = new HashMap<>();
    List<String> places = new ArrayList<>();
    long missing = 0;
    for (var own : wirings.entrySet()) {
      for (var usual :
          expected.computeIfAbsent(own.getValue(), w -> usualWiring(w, alike)).entrySet()) {
        long has = own.getValue().getOrDefault(usual.getKey(), 0L);
        if (has < usual.getValue()) {
          missing += usual.getValue() - has;
          places.add(
              "%s has %d of %d to %s"
                  .formatted(
                      Links.name(fabric, own.getKey()),
                      has,
                      usual.getValue(),
                      Links.name(fabric, usual.getKey())));
        }
      }
    }
    if (missing > 0) {
      findings.add(
          Finding.of(
              Kind.MISSING,
              missing,
              Human.count(missing, "missing link") + ", judging by the switches alongside",
              places));
    }
  }

  /**
   * For each upper switch, the number of links to it that most of a switch's siblings have.
   * Siblings go up to at least half of the same switches.
   */
  private static Map<Integer, Long> usualWiring(
      Map<Integer, Long> own, Map<Map<Integer, Long>, Long> alike) {
    Map<Integer, TreeMap<Long, Long>> votes = new TreeMap<>();
    long siblings = 0;
    for (var other : alike.entrySet()) {
      long shared = own.keySet().stream().filter(other.getKey()::containsKey).count();
      if (2 * shared >= own.size()) {
        long switches = other.getValue() - (other.getKey().equals(own) ? 1 : 0);
        siblings += switches;
        other
            .getKey()
            .forEach(
                (upper, links) ->
                    votes
                        .computeIfAbsent(upper, key -> new TreeMap<>())
                        .merge(links, switches, Long::sum));
      }
    }
    Map<Integer, Long> usual = new TreeMap<>();
    for (var upper : votes.entrySet()) {
      long atLeast = 0;
      for (var vote : upper.getValue().descendingMap().entrySet()) {
        atLeast += vote.getValue();
        // One sibling is too little to say that a switch should be cabled to another at all.
        if (2 * atLeast > siblings && (atLeast > 1 || own.containsKey(upper.getKey()))) {
          usual.putIfAbsent(upper.getKey(), vote.getKey());
        }
      }
    }
    // Among so few, a switch that lacks most of the others' links is more likely of another design.
    return siblings < MANY_SIBLINGS && 2 * own.size() < usual.size() ? own : usual;
  }
}
