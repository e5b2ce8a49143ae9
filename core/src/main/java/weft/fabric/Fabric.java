package weft.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.table.LinkRow;
import weft.table.NodeRow;

/** Switches, adapters, the cables between them and the routes over those. Immutable. */
public final class Fabric {
  /** The rate of a cable whose input states none. */
  public static final long DEFAULT_BITS_PER_SECOND = 100_000_000_000L;

  public static final int MAX_PORT = Character.MAX_VALUE;

  private final List<Node> nodes;
  private final List<Channel> channels;
  private final List<Terminal> terminals;
  private final List<NodeRow> nodeRows;
  private final List<LinkRow> cables;
  private final Graph graph;
  private final Hosts hosts;
  private final int[] level;
  private final Routing routing;
  private final boolean hasTables;

  private Fabric(Builder builder, @Nullable Forwarding tables) {
    nodes = List.copyOf(builder.nodes);
    channels = List.copyOf(builder.channels);
    terminals = List.copyOf(builder.terminals);
    nodeRows = List.copyOf(builder.nodeRows);
    cables = List.copyOf(builder.cables);
    graph = new Graph(nodes, channels, terminals);
    hosts = new Hosts(terminals);
    level = Levels.of(graph);
    hasTables = tables != null;
    routing = new Routing(graph, level, completed(tables, Set.copyOf(builder.tableless)));
  }

  private Forwarding completed(@Nullable Forwarding tables, Set<Integer> tableless) {
    if (tables != null && tableless.isEmpty()) {
      return tables;
    }
    Forwarding computed = BalancedRoutes.of(graph, level);
    if (tables == null) {
      return computed;
    }
    Forwarding[] byNode = new Forwarding[nodes.size()];
    Arrays.setAll(byNode, node -> tableless.contains(node) ? computed : tables);
    return (node, terminal) -> byNode[node].port(node, terminal);
  }

  /** What the input says of a node, with the key that a run's tables know it by. */
  public NodeRow nodeRow(int node) {
    return nodeRows.get(node);
  }

  /** What the input says of a channel's cable. */
  public LinkRow cable(int channel) {
    return cables.get(channel / 2);
  }

  public List<Node> nodes() {
    return nodes;
  }

  public List<Channel> channels() {
    return channels;
  }

  public List<Terminal> terminals() {
    return terminals;
  }

  public Routing routing() {
    return routing;
  }

  /** False if the routes were computed here for want of forwarding tables. */
  public boolean hasTables() {
    return hasTables;
  }

  /** In the order of their first terminals. */
  public List<String> hosts() {
    return hosts.names();
  }

  /** The same, grouped by the switch of each one's default terminal. */
  public List<List<String>> hostsByLeaf() {
    Map<Integer, List<String>> byLeaf = new LinkedHashMap<>();
    for (String host : hosts()) {
      byLeaf
          .computeIfAbsent(leaf(terminalsOf(host).get(0).id()), first -> new ArrayList<>())
          .add(host);
    }
    return List.copyOf(byLeaf.values());
  }

  /**
   * The default one comes first. Empty for an unknown host; a domain and letter case may differ.
   */
  public List<Terminal> terminalsOf(String host) {
    return hosts.terminalsOf(host);
  }

  /**
   * The terminal that {@code HOST}, {@code HOST:ADAPTER} or a terminal's number stands for.
   *
   * @throws weft.WeftException if there is none
   */
  public Terminal terminal(String name) {
    return hosts.find(name);
  }

  /** The switch that a terminal is cabled to. */
  public int leaf(int terminal) {
    return graph.leaf[terminal];
  }

  /** 0 for an adapter, 1 for a leaf, and one more for each hop from the nearest leaf. */
  public int level(int node) {
    return level[node];
  }

  /**
   * The channels of the static route, from the source's own to the one that delivers. Empty if the
   * tables end, loop or deliver elsewhere.
   */
  public int[] path(int source, int destination) {
    int[] path = new int[8];
    int length = 0;
    int channel = terminals.get(source).channel();
    while (channel != Routing.NO_ROUTE && length <= graph.switches.length) {
      if (length == path.length) {
        path = Arrays.copyOf(path, 2 * length);
      }
      path[length++] = channel;
      if (channel == graph.delivery[destination]) {
        return Arrays.copyOf(path, length);
      }
      int node = graph.peer[channel];
      channel = level[node] > 0 ? routing.next(node, destination) : Routing.NO_ROUTE;
    }
    return new int[0];
  }

  /** As in {@code leaf01[5] -> spine00[2]}. */
  public String describe(int channel) {
    Channel c = channels.get(channel);
    return nodes.get(c.node()).name()
        + ("[" + c.port() + "] -> ")
        + nodes.get(c.peer()).name()
        + ("[" + c.peerPort() + "]");
  }

  /** Wires a fabric. Terminals are numbered in the order in which their cables are connected. */
  public static final class Builder {
    private final List<Node> nodes = new ArrayList<>();
    private final List<NodeRow> nodeRows = new ArrayList<>();
    private final List<Channel> channels = new ArrayList<>();
    private final List<LinkRow> cables = new ArrayList<>();
    private final List<Terminal> terminals = new ArrayList<>();
    private final Map<Integer, Owner> owners = new HashMap<>();
    private final Set<Long> usedPorts = new HashSet<>();
    private final Map<Integer, char[]> tables = new HashMap<>();
    private final Set<Integer> tableless = new HashSet<>();

    private record Owner(String host, String adapter) {}

    /** Returns the node's id. */
    public int addSwitch(String name) {
      return add(name, new NodeRow(name, NodeRow.SWITCH, name, null, null, null));
    }

    /** Adds the only adapter of a host, named as the host is. Returns the node's id. */
    public int addHost(String host) {
      return addAdapter(host, host, "1");
    }

    /** Returns the node's id. */
    public int addAdapter(String name, String host, String adapter) {
      int node = add(name, new NodeRow(name, NodeRow.ADAPTER, name, host, null, null));
      own(node, host, adapter);
      return node;
    }

    /**
     * Lays a cable between two ports, which count from 1. Returns the channel from node to peer.
     */
    public int connect(int node, int port, int peer, int peerPort, long bitsPerSecond) {
      String from = nodeRows.get(node).node();
      String to = nodeRows.get(peer).node();
      return connect(node, peer, new LinkRow(from, port, to, peerPort, bitsPerSecond, null, null));
    }

    /** Sets an entry of a switch's table. With no entry at all, the routes are computed. */
    public Builder route(int switchNode, int terminal, int port) {
      char[] table = tables.get(switchNode);
      if (table == null || terminal >= table.length) {
        int size = Math.max(terminal + 1, terminals.size());
        table = table == null ? new char[size] : Arrays.copyOf(table, size);
        tables.put(switchNode, table);
      }
      table[terminal] = port > 0 && port <= MAX_PORT ? (char) port : Forwarding.NO_PORT;
      return this;
    }

    public Fabric build() {
      if (tables.isEmpty()) {
        return new Fabric(this, null);
      }
      char[][] ports = new char[nodes.size()][0];
      tables.forEach((node, table) -> ports[node] = table.clone());
      return new Fabric(this, Forwarding.of(ports));
    }

    Fabric build(Forwarding forwarding) {
      return new Fabric(this, forwarding);
    }

    int add(String name, NodeRow row) {
      nodeRows.add(row);
      nodes.add(new Node(nodes.size(), name, row.kind().equals(NodeRow.SWITCH)));
      return nodes.size() - 1;
    }

    /** Makes terminals of the ports of an adapter that are connected from now on. */
    void own(int node, String host, String adapter) {
      owners.put(node, new Owner(host, adapter));
    }

    void computeTable(int switchNode) {
      tableless.add(switchNode);
    }

    int connect(int node, int peer, LinkRow cable) {
      long rate = cable.bitsPerS() == null ? DEFAULT_BITS_PER_SECOND : cable.bitsPerS();
      if (rate <= 0) {
        throw new IllegalArgumentException("a cable needs a rate above zero");
      }
      int id = channels.size();
      add(new Channel(id, node, cable.port(), peer, cable.peerPort(), rate));
      add(new Channel(id + 1, peer, cable.peerPort(), node, cable.port(), rate));
      cables.add(cable);
      return id;
    }

    private void add(Channel channel) {
      int port = channel.port();
      if (port < 1 || port > MAX_PORT || !usedPorts.add(channel.node() * (MAX_PORT + 2L) + port)) {
        throw new IllegalArgumentException(
            nodes.get(channel.node()).name() + " has no free port " + port);
      }
      channels.add(channel);
      Owner owner = owners.get(channel.node());
      if (owner != null && nodes.get(channel.peer()).isSwitch()) {
        terminals.add(
            new Terminal(
                terminals.size(), owner.host, owner.adapter, channel.node(), channel.id()));
      }
    }
  }
}
