package weft.campaign;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Node;
import weft.fabric.Routing;
import weft.fabric.Speed;
import weft.fabric.Terminal;

/** A fabric as ibnetdiscover and dump_fts would print it, with made-up GUIDs and LIDs. */
final class FabricText {
  /** Locally administered, so that they are no vendor's. */
  private static final long FIRST_GUID = 0x0200_0000_0010_0000L;

  private static final int GUIDS_PER_NODE = 0x100;
  private static final long MOST_TABLE_ENTRIES = 2_000_000;

  private final Fabric fabric;
  private final List<Node> switches;
  private final Map<Integer, Terminal> terminalAt = new HashMap<>();
  private final Map<Integer, String> adapterNames = new HashMap<>();
  private final Map<Integer, Integer> switchLids = new HashMap<>();

  FabricText(Fabric fabric) {
    this.fabric = fabric;
    switches = fabric.nodes().stream().filter(Node::isSwitch).toList();
    for (Terminal terminal : fabric.terminals()) {
      terminalAt.put(terminal.channel(), terminal);
      int nth = fabric.terminalsOf(terminal.host()).indexOf(terminal);
      adapterNames.putIfAbsent(terminal.node(), terminal.host() + " mlx5_" + nth);
    }
    for (Node node : switches) {
      switchLids.put(node.id(), fabric.terminals().size() + switchLids.size() + 1);
    }
  }

  /** The channels from a switch to another, or to a host. */
  static List<Channel> switchPorts(Fabric fabric) {
    List<Channel> ports = new ArrayList<>();
    fabric.terminals().forEach(t -> ports.add(fabric.channels().get(t.channel() ^ 1)));
    fabric.channels().stream()
        .filter(c -> fabric.nodes().get(c.node()).isSwitch())
        .filter(c -> fabric.nodes().get(c.peer()).isSwitch())
        .forEach(ports::add);
    return ports;
  }

  /** A switch's name, or an adapter's description. */
  String name(int node) {
    return adapterNames.getOrDefault(node, fabric.nodes().get(node).name());
  }

  void printTopology(PrintWriter out) {
    Map<Integer, List<Channel>> byNode = new TreeMap<>();
    List<Channel> ports = switchPorts(fabric);
    fabric.terminals().forEach(t -> ports.add(fabric.channels().get(t.channel())));
    ports.sort(Comparator.comparingInt(Channel::port));
    ports.forEach(c -> byNode.computeIfAbsent(c.node(), node -> new ArrayList<>()).add(c));
    out.print("#\n# Topology file: synthetic, written by weft simulate --campaign\n#\n");
    byNode.forEach(
        (node, own) -> {
          Channel last = own.get(own.size() - 1);
          String heading =
              isSwitch(node)
                  ? "\nSwitch\t%d \"%s\"\t\t# \"%s\" enhanced port 0 lid %d lmc 0\n"
                  : "\nCa\t%d \"%s\"\t\t# \"%s\"\n";
          out.format(Locale.ROOT, heading, last.port(), id(node), name(node), lid(last));
          own.forEach(channel -> out.print(link(channel)));
        });
  }

  boolean hasSmallTables() {
    return (long) switches.size() * fabric.terminals().size() <= MOST_TABLE_ENTRIES;
  }

  void printTables(PrintWriter out) {
    List<String> lids =
        fabric.terminals().stream().map(t -> "0x%04x ".formatted(t.id() + 1)).toList();
    for (Node node : switches) {
      out.format(
          Locale.ROOT,
          "Unicast lids [0x0-0x%x] of switch Lid %d guid 0x%016x (%s):\n",
          lids.size(),
          switchLids.get(node.id()),
          guid(node.id()),
          node.name());
      out.print("  Lid  Out   Destination\n       Port     Info \n");
      int entries = 0;
      for (Terminal terminal : fabric.terminals()) {
        int next = fabric.routing().next(node.id(), terminal.id());
        if (next != Routing.NO_ROUTE) {
          int port = fabric.channels().get(next).port();
          out.print(lids.get(terminal.id()) + String.valueOf(1000 + port).substring(1) + " \n");
          entries++;
        }
      }
      out.print(entries + " valid lids dumped \n");
    }
  }

  private String link(Channel near) {
    Channel far = fabric.channels().get(near.id() ^ 1);
    return (port(near) + "\t\"" + id(far.node()) + "\"" + port(far) + "\t\t# ")
        + (isSwitch(near.node()) ? "" : "lid " + lid(near) + " lmc 0 ")
        + ("\"" + name(far.node()) + "\" lid " + lid(far) + rate(near) + "\n");
  }

  private String port(Channel end) {
    String guid = isSwitch(end.node()) ? "" : "(%x)".formatted(guid(end.node()) + end.port());
    return "[" + end.port() + "]" + guid;
  }

  private int lid(Channel end) {
    Terminal terminal = terminalAt.get(end.id());
    return terminal == null ? switchLids.getOrDefault(end.node(), 0) : terminal.id() + 1;
  }

  private String id(int node) {
    return "%s-%016x".formatted(isSwitch(node) ? "S" : "H", guid(node));
  }

  private boolean isSwitch(int node) {
    return fabric.nodes().get(node).isSwitch();
  }

  private static long guid(int node) {
    return FIRST_GUID + (long) node * GUIDS_PER_NODE;
  }

  /** Nothing, if InfiniBand has no such rate. */
  private static String rate(Channel channel) {
    for (int lanes : new int[] {4, 2, 1, 8, 12}) {
      Speed speed = Speed.carrying(channel.bitsPerSecond() / lanes);
      if (speed != null) {
        return " " + lanes + "x" + speed;
      }
    }
    return "";
  }
}
