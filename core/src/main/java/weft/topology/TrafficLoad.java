package weft.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.hosts.HostList;
import weft.run.Dataset;
import weft.table.MessageKind;
import weft.table.Table;
import weft.table.TimeRange;
import weft.traffic.Selection;
import weft.traffic.Traffic;
import weft.units.Human;

/** Lays the bytes of runs on the static routes. A job's ranks take turns over a host's adapters. */
public final class TrafficLoad {
  private static final String ENDPOINTS =
      "SELECT id, job, rank, coalesce(host, address) FROM endpoints ORDER BY rank, id";

  // Where a run has rows of collectives, Traffic adds those to the messages of that kind.
  private static final String MESSAGES =
      "SELECT src, dst, sum(bytes)::BIGINT FROM messages WHERE kind <> 'collective' OR ? GROUP BY ALL";

  private record Endpoint(
      int id, @Nullable String job, @Nullable Integer rank, @Nullable String host) {}

  private record Sent(int src, int dst, long bytes) {}

  private record Place(
      String job, @Nullable Integer rank, String host, @Nullable Terminal terminal) {}

  private static final Place NOWHERE = new Place("", null, "?", null);

  private final Fabric fabric;
  private final Map<Integer, Map<String, Long>> bytes = new HashMap<>();
  private final Set<String> jobs = new HashSet<>();
  private final Set<String> strangers = new HashSet<>();
  private long strangeBytes;
  private long lostBytes;
  private long localBytes;

  public TrafficLoad(Fabric fabric) {
    this.fabric = fabric;
  }

  /** Adds the jobs of a data set of one run. */
  public void add(Dataset run) {
    List<Endpoint> endpoints = run.list(Endpoint.class, ENDPOINTS);
    Map<Integer, Place> places = place(endpoints, run.members().get(0).name());
    boolean derived = run.count(Table.COLLECTIVES) > 0;
    run.forEach(
        Sent.class,
        sent ->
            lay(
                places.getOrDefault(sent.src, NOWHERE),
                places.getOrDefault(sent.dst, NOWHERE),
                sent.bytes),
        MESSAGES,
        !derived);
    if (derived) {
      List<String> named =
          endpoints.stream().map(Endpoint::job).filter(Objects::nonNull).distinct().toList();
      named.forEach(job -> layCollectives(run, job, endpoints, places));
      if (named.isEmpty()) {
        layCollectives(run, null, endpoints, places);
      }
    }
  }

  /**
   * The links with traffic, those that it keeps busy longest first.
   *
   * @throws WeftException if there was traffic, but none between hosts of this fabric
   */
  public List<LinkLoad> links() {
    if (bytes.isEmpty() && localBytes == 0 && strangeBytes > 0) {
      throw new WeftException(
          "the run's traffic is to or from hosts that the fabric does not have (%s); give its own fabric, or a node-name map"
              .formatted(HostList.compress(strangers)));
    }
    return LinkLoad.of(fabric, bytes)
        .filter(load -> load.bytes() > 0)
        .sorted(Comparator.comparingDouble(load -> -load.busySeconds()))
        .toList();
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (strangeBytes > 0) {
      warnings.add(
          "left out %s to or from hosts that the fabric does not have: %s"
              .formatted(Human.bytes((double) strangeBytes), HostList.compress(strangers)));
    }
    if (lostBytes > 0) {
      warnings.add(
          "left out " + Human.bytes((double) lostBytes) + " between hosts that no route joins");
    }
    if (bytes.isEmpty() && warnings.isEmpty()) {
      warnings.add("no message of the run left its host, so no link carries any");
    }
    return warnings;
  }

  /** A job goes by its run's name, with its own after that where the run has several. */
  private Map<Integer, Place> place(List<Endpoint> endpoints, String run) {
    boolean several =
        endpoints.stream().map(Endpoint::job).filter(Objects::nonNull).distinct().count() > 1;
    Map<String, String> labels = new HashMap<>();
    Map<List<String>, Integer> turns = new HashMap<>();
    Map<Integer, Place> places = new HashMap<>();
    for (Endpoint each : endpoints) {
      String job =
          labels.computeIfAbsent(
              several && each.job != null ? run + "/" + each.job : run, this::unused);
      String host = Objects.requireNonNullElse(each.host, NOWHERE.host);
      List<Terminal> own = fabric.terminalsOf(host);
      int turn = each.rank == null ? 0 : turns.merge(List.of(job, host), 1, Integer::sum) - 1;
      places.put(
          each.id,
          new Place(job, each.rank, host, own.isEmpty() ? null : own.get(turn % own.size())));
    }
    return places;
  }

  private String unused(String name) {
    String label = name;
    for (int nth = 2; !jobs.add(label); nth++) {
      label = name + "#" + nth;
    }
    return label;
  }

  private void layCollectives(
      Dataset run, @Nullable String job, List<Endpoint> endpoints, Map<Integer, Place> places) {
    Map<Integer, Place> ranks = new HashMap<>();
    endpoints.stream()
        .filter(each -> each.rank != null && Objects.equals(each.job, job))
        .forEach(each -> ranks.put(each.rank, places.getOrDefault(each.id, NOWHERE)));
    new Traffic(run, new Selection(MessageKind.COLLECTIVE, Selection.By.RANK, TimeRange.ALL, job))
        .forEachPair(
            pair ->
                lay(
                    ranks.getOrDefault(pair.src().rank(), NOWHERE),
                    ranks.getOrDefault(pair.dst().rank(), NOWHERE),
                    pair.bytes()));
  }

  private void lay(Place from, Place to, long amount) {
    if (amount <= 0) {
      return;
    }
    if (from.terminal == null || to.terminal == null) {
      strangeBytes += amount;
      List.of(from, to).stream()
          .filter(end -> end.terminal == null)
          .forEach(end -> strangers.add(end.host));
    } else if (from.terminal.host().equals(to.terminal.host())) {
      localBytes += amount;
    } else {
      int[] path = route(from.terminal, to.terminal);
      lostBytes += path.length == 0 ? amount : 0;
      // What a server sends belongs to the job that reads it.
      String job = from.rank == null && to.rank != null ? to.job : from.job;
      for (int channel : path) {
        bytes.computeIfAbsent(channel, key -> new TreeMap<>()).merge(job, amount, Long::sum);
      }
    }
  }

  /** Where a host's adapters are on separate subnets, ranks use a pair that shares one. */
  private int[] route(Terminal from, Terminal to) {
    int[] path = fabric.path(from.id(), to.id());
    for (Terminal source :
        path.length == 0 ? fabric.terminalsOf(from.host()) : List.<Terminal>of()) {
      for (Terminal destination : fabric.terminalsOf(to.host())) {
        path = path.length > 0 ? path : fabric.path(source.id(), destination.id());
      }
    }
    return path;
  }
}
