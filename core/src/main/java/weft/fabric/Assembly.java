package weft.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import weft.WeftException;
import weft.hosts.HostNames;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.RouteRow;
import weft.units.Human;

/** Builds a fabric from its rows. */
final class Assembly {
  /** Tables take two bytes for each switch and terminal. */
  private static final long MAX_ENTRIES = 100_000_000;

  private static final int MAX_SWITCHES = 10_000;

  /** A switch's own engine for collectives, which shows as an adapter but runs no job. */
  private static final String AGGREGATION_NODE = "Aggregation Node";

  private final Fabric.Builder builder = new Fabric.Builder();
  private final Consumer<String> warn;
  private final List<NodeRow> nodes;
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<LinkRow> terminals = new ArrayList<>();

  Assembly(List<NodeRow> nodeRows, List<LinkRow> links, Consumer<String> warn) {
    this.warn = warn;
    nodes =
        HostNames.sortedBy(
            nodeRows, row -> (isSwitch(row) ? "a" : "b") + name(row) + " " + row.node());
    Map<String, Long> uses =
        nodes.stream().collect(Collectors.groupingBy(Assembly::name, Collectors.counting()));
    for (NodeRow row : nodes) {
      boolean unique = uses.getOrDefault(name(row), 0L) == 1;
      ids.put(
          row.node(), builder.add(unique ? name(row) : name(row) + " (" + row.node() + ")", row));
    }
    List<LinkRow> others = new ArrayList<>();
    links.stream()
        .map(this::adapterFirst)
        .forEach(link -> (isTerminal(link) ? terminals : others).add(link));
    refuseIfHuge();
    others.sort(
        Comparator.<LinkRow>comparingInt(link -> id(link.node())).thenComparingInt(LinkRow::port));
    others.forEach(this::connect);
    connectTerminals();
    long unrated = links.stream().filter(link -> link.bitsPerS() == null).count();
    if (unrated > 0) {
      warn.accept(
          "the input gives no rate for "
              + Human.count(unrated, "link")
              + "; Weft assumes 100 Gb/s");
    }
  }

  void route(Map<String, char[]> tables, Map<String, Integer> destinations) {
    int[] indexes =
        terminals.stream()
            .map(link -> RouteRow.destination(link.node(), link.port()))
            .mapToInt(destination -> destinations.getOrDefault(destination, Integer.MAX_VALUE))
            .toArray();
    List<NodeRow> switches = nodes.stream().filter(Assembly::isSwitch).toList();
    List<String> tableless = new ArrayList<>();
    for (NodeRow row : switches) {
      int node = id(row.node());
      char[] table = tables.get(row.node());
      if (table == null) {
        builder.computeTable(node);
        tableless.add(name(row));
        continue;
      }
      for (int terminal = 0; terminal < indexes.length; terminal++) {
        int index = indexes[terminal];
        builder.route(node, terminal, index < table.length ? table[index] : Forwarding.NO_PORT);
      }
    }
    if (tables.isEmpty() && !switches.isEmpty()) {
      warn.accept(
          "no forwarding tables were given, so Weft computed balanced routes, which may differ from the site's; for those, add the output of dump_fts");
    } else if (!tableless.isEmpty()) {
      warn.accept(
          "no forwarding table was given for %d of %d switches, such as %s, so Weft computed their routes; dump_fts prints all tables"
              .formatted(tableless.size(), switches.size(), tableless.get(0)));
    }
  }

  Fabric build() {
    return builder.build();
  }

  private void connectTerminals() {
    Map<String, Long> ports =
        terminals.stream().collect(Collectors.groupingBy(LinkRow::node, Collectors.counting()));
    terminals.sort(
        Comparator.comparing(LinkRow::lid, Comparator.nullsLast(Comparator.<Integer>naturalOrder()))
            .thenComparingInt(link -> id(link.node()))
            .thenComparingInt(LinkRow::port));
    List<LinkRow> byHost = HostNames.sortedBy(terminals, link -> host(row(link.node())));
    terminals.clear();
    terminals.addAll(byHost);
    Map<String, Integer> seen = new HashMap<>();
    for (LinkRow link : terminals) {
      NodeRow row = row(link.node());
      String host = host(row);
      String device =
          name(row).startsWith(host + " ") ? name(row).substring(host.length()).strip() : "";
      String adapter = device.isEmpty() ? String.valueOf(link.port()) : device;
      if (!device.isEmpty() && ports.getOrDefault(link.node(), 0L) > 1) {
        adapter += ":" + link.port();
      }
      int nth = seen.merge(host + ":" + adapter, 1, Integer::sum);
      builder.own(id(link.node()), host, nth == 1 ? adapter : adapter + "#" + nth);
      connect(link);
    }
  }

  private void refuseIfHuge() {
    long switches = nodes.stream().filter(Assembly::isSwitch).count();
    if (switches > MAX_SWITCHES || switches * terminals.size() > MAX_ENTRIES) {
      throw new WeftException(
          "a fabric of %d switches and %d adapter ports is too large to route; give a part of it"
              .formatted(switches, terminals.size()));
    }
  }

  private void connect(LinkRow link) {
    try {
      builder.connect(id(link.node()), id(link.peer()), link);
    } catch (IllegalArgumentException e) {
      throw new WeftException("the fabric cannot be wired: " + e.getMessage(), e);
    }
  }

  private LinkRow adapterFirst(LinkRow link) {
    return isSwitch(row(link.node())) && !isSwitch(row(link.peer()))
        ? new LinkRow(
            /* node= */ link.peer(),
            /* port= */ link.peerPort(),
            /* peer= */ link.node(),
            /* peerPort= */ link.port(),
            link.bitsPerS(),
            link.lanes(),
            null)
        : link;
  }

  private boolean isTerminal(LinkRow link) {
    NodeRow row = row(link.node());
    return !isSwitch(row) && isSwitch(row(link.peer())) && !name(row).contains(AGGREGATION_NODE);
  }

  private int id(String key) {
    Integer id = ids.get(key);
    if (id == null) {
      throw new WeftException(
          "a link ends at " + key + ", which is no node; import the fabric again");
    }
    return id;
  }

  private NodeRow row(String key) {
    return nodes.get(id(key));
  }

  private static boolean isSwitch(NodeRow row) {
    return row.kind().equals(NodeRow.SWITCH);
  }

  private static String name(NodeRow row) {
    return Objects.requireNonNullElse(row.name(), row.node());
  }

  /** A host with no name goes by its adapter's GUID. */
  private static String host(NodeRow row) {
    return Objects.requireNonNullElse(row.host(), row.node());
  }
}
