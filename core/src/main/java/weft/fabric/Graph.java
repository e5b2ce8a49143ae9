package weft.fabric;

import java.util.Arrays;
import java.util.List;

/** A fabric's wiring as arrays, which nobody changes after construction. */
final class Graph {
  static final int NO_CHANNEL = -1;

  final List<Channel> channels;
  final int[] switches;

  /** By channel: the node that it leads to. */
  final int[] peer;

  /** By node, then port: the channel that leaves there, or {@link #NO_CHANNEL}. */
  final int[][] channelAt;

  /** By switch: its channels to other switches, in the order of their ports. */
  final int[][] trunks;

  /** By switch: the terminals cabled to it. */
  final int[][] terminalsAt;

  /** By terminal: its switch. */
  final int[] leaf;

  /** By terminal: the channel from its switch to it. */
  final int[] delivery;

  Graph(List<Node> nodes, List<Channel> channels, List<Terminal> terminals) {
    this.channels = channels;
    switches = nodes.stream().filter(Node::isSwitch).mapToInt(Node::id).toArray();
    peer = channels.stream().mapToInt(Channel::peer).toArray();
    leaf = terminals.stream().mapToInt(terminal -> peer[terminal.channel()]).toArray();
    delivery = terminals.stream().mapToInt(terminal -> terminal.channel() ^ 1).toArray();
    channelAt = byPort(nodes.size(), channels);

    int[] terminalAt = new int[channels.size()];
    Arrays.fill(terminalAt, -1);
    terminals.forEach(terminal -> terminalAt[terminal.channel() ^ 1] = terminal.id());
    trunks = new int[nodes.size()][0];
    terminalsAt = new int[nodes.size()][0];
    for (int node : switches) {
      int[] out = Arrays.stream(channelAt[node]).filter(c -> c != NO_CHANNEL).toArray();
      trunks[node] =
          Arrays.stream(out)
              .filter(c -> peer[c] != node && nodes.get(peer[c]).isSwitch())
              .toArray();
      terminalsAt[node] =
          Arrays.stream(out).map(c -> terminalAt[c]).filter(terminal -> terminal >= 0).toArray();
    }
  }

  int size() {
    return trunks.length;
  }

  /** The other switches that a switch is cabled to, each once, in ascending order. */
  int[] neighbours(int node) {
    return Arrays.stream(trunks[node]).map(channel -> peer[channel]).sorted().distinct().toArray();
  }

  private static int[][] byPort(int nodes, List<Channel> channels) {
    int[] highest = new int[nodes];
    channels.forEach(c -> highest[c.node()] = Math.max(highest[c.node()], c.port()));
    int[][] result = new int[nodes][];
    for (int node = 0; node < nodes; node++) {
      result[node] = new int[highest[node] + 1];
      Arrays.fill(result[node], NO_CHANNEL);
    }
    channels.forEach(c -> result[c.node()][c.port()] = c.id());
    return result;
  }
}
