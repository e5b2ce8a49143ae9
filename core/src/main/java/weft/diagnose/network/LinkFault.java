package weft.diagnose.network;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.table.EventType;
import weft.table.TimeRange;
import weft.units.Human;

/**
 * Errors on one cable while the job ran.
 *
 * @param host the job's host at one end; null for a cable between switches
 * @param what as in "412 link errors"
 * @param broke the link went down, retrained or lost lanes, which one event is enough to show
 */
record LinkFault(
    String where,
    @Nullable String host,
    double count,
    String what,
    boolean broke,
    TimeRange range) {

  // A line that several runs hold counts as often as in the one that has it most often.
  private static final String EVENTS =
      """
      WITH lines AS (
        SELECT node, port, type, time_ns, any_value(node_name) AS node_name, any_value(peer) AS peer,
          sum(count) AS amount
        FROM events
        WHERE type IN ('link-error', 'link-recovery', 'link-down', 'lane-degrade')
          AND node IS NOT NULL AND time_ns BETWEEN ? AND ? AND %s
        GROUP BY node, port, type, time_ns, text, run
        QUALIFY row_number() OVER (
          PARTITION BY node, port, type, time_ns, text ORDER BY amount DESC) = 1)
      SELECT node, port, any_value(node_name), any_value(peer), type, sum(amount)::DOUBLE,
        min(time_ns), max(time_ns)
      FROM lines GROUP BY node, port, type ORDER BY ALL
      """;

  // A leaf is a switch with adapters.
  private static final String TRUNKS =
      """
      WITH switches AS (
        SELECT DISTINCT run, node, coalesce(name, node) AS name, (run, node) IN (
          SELECT (run, peer) FROM links JOIN nodes USING (run, node) WHERE kind = 'adapter') AS is_leaf
        FROM nodes WHERE kind = 'switch' AND %s)
      SELECT l.node, l.port, a.name, a.is_leaf, l.peer, l.peer_port, b.name, b.is_leaf
      FROM links l JOIN switches a USING (run, node)
        JOIN switches b ON (b.run, b.node) = (l.run, l.peer)
      """;

  private record Logged(
      String node,
      @Nullable Integer port,
      @Nullable String nodeName,
      @Nullable String peer,
      String type,
      double count,
      long firstNs,
      long lastNs) {
    /** Each end of a cable reports what arrived there damaged. */
    Logged plus(Logged other) {
      return new Logged(
          node,
          port,
          nodeName,
          peer,
          type,
          count + other.count,
          Math.min(firstNs, other.firstNs),
          Math.max(lastNs, other.lastNs));
    }
  }

  private record Trunk(
      String node,
      int port,
      String name,
      boolean isLeaf,
      String peer,
      int peerPort,
      String peerName,
      boolean peerIsLeaf) {}

  private record Port(String node, @Nullable Integer number) {}

  private record Site(String where, @Nullable String host) {}

  /** What the adapters of the job's hosts counted. */
  static List<LinkFault> counted(Subject subject) {
    Readings readings = Readings.of(subject);
    return Stream.concat(
            readings.own("link_errors").stream().map(one -> of(subject, one, "link error")),
            readings.own("link_replays").stream().map(one -> of(subject, one, "link replay")))
        .filter(fault -> fault.count >= 1)
        .toList();
  }

  /** What the events say of cables that the job's messages may have taken. */
  static List<LinkFault> logged(Subject subject) {
    TimeRange job = subject.job().range();
    List<Logged> events =
        subject
            .data()
            .list(
                Logged.class,
                EVENTS.formatted(subject.sameWorld("run")),
                job.startNs(),
                job.endNs());
    if (events.isEmpty() || subject.job().ranks().isEmpty()) {
      return List.of();
    }
    Map<Port, Site> sites = sites(subject);
    Map<Site, Map<String, Logged>> byCable = new LinkedHashMap<>();
    for (Logged one : events) {
      Stream.of(
              new Port(one.node, one.port),
              new Port(one.node, null),
              new Port(hostIn(one.node), null),
              new Port(hostIn(one.nodeName), null),
              new Port(hostIn(one.peer), null))
          .map(sites::get)
          .filter(Objects::nonNull)
          .findFirst()
          .map(site -> byCable.computeIfAbsent(site, first -> new TreeMap<>()))
          .ifPresent(types -> types.merge(one.type, one, Logged::plus));
    }
    return byCable.entrySet().stream()
        .flatMap(cable -> cable.getValue().values().stream().map(one -> of(one, cable.getKey())))
        .toList();
  }

  private static LinkFault of(Subject subject, Reading reading, String noun) {
    double count = (double) Math.round(reading.curve().total());
    List<TimeRange> times = reading.curve().above(0);
    return new LinkFault(
        reading.where(),
        reading.host(),
        count,
        Human.count((long) count, noun),
        false,
        times.isEmpty() ? subject.job().range() : Stretches.of(times).hull());
  }

  private static LinkFault of(Logged events, Site site) {
    boolean errors = events.type.equals(EventType.LINK_ERROR.label());
    return new LinkFault(
        site.where,
        site.host,
        events.count,
        Human.count((long) events.count, errors ? "link error" : events.type + " event"),
        !errors,
        new TimeRange(events.firstNs, events.lastNs));
  }

  /** The ports of the job's cables. An adapter or a host goes without a number. */
  private static Map<Port, Site> sites(Subject subject) {
    Map<Port, Site> sites = new HashMap<>();
    for (String host : Finding.hosts(subject.job().ranks())) {
      sites.put(new Port(hostIn(host), null), new Site("the cable of " + host, host));
    }
    Set<String> leaves = new HashSet<>();
    for (Cabling.Cable cable : Cabling.of(subject).cables()) {
      Site site = new Site("the cable of " + cable.host(), cable.host());
      sites.put(new Port(cable.adapter(), null), site);
      sites.put(new Port(cable.leaf(), cable.leafPort()), site);
      leaves.add(cable.leaf());
    }
    if (leaves.size() > 1) {
      for (Trunk one :
          subject.data().list(Trunk.class, TRUNKS.formatted(subject.sameWorld("run")))) {
        if ((!one.isLeaf || leaves.contains(one.node))
            && (!one.peerIsLeaf || leaves.contains(one.peer))) {
          String where =
              "the cable from %s port %s to %s port %s"
                  .formatted(one.name, one.port, one.peerName, one.peerPort);
          sites.put(new Port(one.node, one.port), new Site(where, null));
          sites.put(new Port(one.peer, one.peerPort), new Site(where, null));
        }
      }
    }
    return sites;
  }

  /** Logs call an adapter "n12", "N12.cluster" or "n12 mlx5_0". */
  private static String hostIn(@Nullable String name) {
    return name == null ? "" : name.toLowerCase(Locale.ROOT).replaceFirst("(?s)[. ].*", "");
  }
}
