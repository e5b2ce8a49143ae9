package weft.fabric;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a switch sends a packet. Thread-safe; no call allocates, but for the first of choices. */
public final class Routing {
  public static final int NO_ROUTE = Graph.NO_CHANNEL;

  private final Graph graph;
  private final int[] level;
  private final Forwarding forwarding;
  private volatile @Nullable Choices choices;

  /** By destination switch, then switch; and by terminal, for the last hop. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Choices(int[][][] towards, int[][] last) {}

  Routing(Graph graph, int[] level, Forwarding forwarding) {
    this.graph = graph;
    this.level = level;
    this.forwarding = forwarding;
  }

  /**
   * The channel that the switch's table names, or {@link #NO_ROUTE} if it has no entry or that port
   * has no cable. A site's tables may hold loops or lead astray: {@link Fabric#path} tells.
   */
  public int next(int switchNode, int terminal) {
    int port = forwarding.port(switchNode, terminal);
    int[] channels = graph.channelAt[switchNode];
    return port < channels.length ? channels[port] : NO_ROUTE;
  }

  /**
   * The channels that adaptive routing may take: those of the shortest paths that cannot deadlock.
   * Empty if no cables lead to the terminal. The array is shared, and must not be changed.
   */
  public int[] choices(int switchNode, int terminal) {
    Choices known = choices;
    if (known == null) {
      known = findChoices();
    }
    int leaf = graph.leaf[terminal];
    return leaf == switchNode ? known.last[terminal] : known.towards[leaf][switchNode];
  }

  private synchronized Choices findChoices() {
    Choices known = choices;
    if (known == null) {
      UpDown paths = new UpDown(graph, level);
      int[][][] towards = new int[graph.size()][][];
      for (int node : graph.switches) {
        if (graph.terminalsAt[node].length > 0) {
          towards[node] = paths.towards(node).choices();
        }
      }
      int[][] last =
          Arrays.stream(graph.delivery).mapToObj(c -> new int[] {c}).toArray(int[][]::new);
      known = new Choices(towards, last);
      choices = known;
    }
    return known;
  }
}
