package weft.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.RouteRow;
import weft.table.Row;
import weft.table.RowSink;

/** Between a fabric and the tables of a run. As a sink, it gathers the rows of one source. */
public final class FabricRows implements RowSink {
  private final List<NodeRow> nodes = new ArrayList<>();
  private final List<LinkRow> links = new ArrayList<>();
  private final Map<String, Integer> destinations = new HashMap<>();

  /** By switch, then the index in {@link #destinations}: there may be tens of millions. */
  private final Map<String, char[]> tables = new HashMap<>();

  private final List<String> warnings = new ArrayList<>();

  /** Writes {@code nodes} and {@code links}. */
  public static void writeWiring(Fabric fabric, RowSink sink) {
    fabric.nodes().forEach(node -> sink.add(fabric.nodeRow(node.id())));
    for (int channel = 0; channel < fabric.channels().size(); channel += 2) {
      sink.add(fabric.cable(channel));
    }
  }

  /** Writes all three tables. {@code routes} gets a row for each switch and terminal. */
  public static void write(Fabric fabric, RowSink sink) {
    writeWiring(fabric, sink);
    List<String> destinations = new ArrayList<>();
    for (Terminal terminal : fabric.terminals()) {
      int port = fabric.channels().get(terminal.channel()).port();
      destinations.add(RouteRow.destination(fabric.nodeRow(terminal.node()).node(), port));
    }
    // Computed routes are computed again on reading, and so never pass for the site's.
    for (Node node : fabric.hasTables() ? fabric.nodes() : List.<Node>of()) {
      String key = fabric.nodeRow(node.id()).node();
      for (int terminal = 0; node.isSwitch() && terminal < destinations.size(); terminal++) {
        int channel = fabric.routing().next(node.id(), terminal);
        if (channel != Routing.NO_ROUTE) {
          int port = fabric.channels().get(channel).port();
          sink.add(new RouteRow(key, destinations.get(terminal), port));
        }
      }
    }
  }

  @Override
  public void add(Row row) {
    if (row instanceof NodeRow node) {
      nodes.add(node);
    } else if (row instanceof LinkRow link) {
      links.add(link);
    } else if (row instanceof RouteRow route) {
      int index = destinations.computeIfAbsent(route.destination(), key -> destinations.size());
      char[] table = tables.computeIfAbsent(route.node(), key -> new char[destinations.size()]);
      if (index >= table.length) {
        table = Arrays.copyOf(table, 2 * destinations.size());
        tables.put(route.node(), table);
      }
      table[index] = (char) route.port();
    }
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  /** The reader's, and after {@link #build} also what had to be assumed. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public boolean isEmpty() {
    return nodes.isEmpty();
  }

  /** Switches are numbered by name, and terminals by host and LID, whatever the rows' order. */
  public Fabric build() {
    Assembly assembly = new Assembly(nodes, links, warnings::add);
    assembly.route(tables, destinations);
    return assembly.build();
  }
}
