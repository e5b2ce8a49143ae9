package weft.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.IOUtils;
import weft.run.Dataset;

/**
 * Where events happened. Sources name a node by GUID, LID, description or host; this brings them to
 * one key, and finds the other end of each port's cable. It adds to the data set's database:
 *
 * <ul>
 *   <li>{@code places}: a row for each {@code given_node} and {@code given_port} that events have,
 *       NULL included. {@code node} is the key in {@code nodes} or, for a node that no fabric
 *       holds, the events' own spelling. {@code name} is what users see. Then {@code kind} (NULL
 *       outside the fabric), {@code host}, {@code cabinet}, {@code port}, {@code peer} (a key),
 *       {@code peer_name}, {@code peer_kind}, {@code peer_host} and {@code peer_port}; {@code
 *       switch_name}, which is the name of an adapter's only switch and else {@code name}; and the
 *       numbers {@code node_id}, {@code port_id} and {@code link_id}, the last of which both ends
 *       of a cable share.
 *   <li>{@code placed_events}: every event, with those columns in place of its own.
 *   <li>{@code place_nodes}: {@code id, node, name, kind, host, cabinet} of every node of the
 *       fabrics and the events.
 *   <li>{@code place_cables}: {@code node, port, peer, peer_port}, from both ends, of every cable
 *       that a fabric or an event ever showed. So a dead link keeps its last known peer.
 * </ul>
 */
public final class Places {
  private Places() {}

  /** Reads the events once; a later call for the same data set finds the tables there. */
  public static void addTo(Dataset data) {
    String made = "SELECT view_name FROM duckdb_views() WHERE view_name = 'placed_events'";
    if (data.list(String.class, made).isEmpty()) {
      data.query(none -> {}, "CREATE TABLE place_runs (run VARCHAR, position INTEGER)");
      List<Dataset.Member> runs = data.members();
      for (int i = 0; i < runs.size(); i++) {
        data.query(none -> {}, "INSERT INTO place_runs VALUES (?, ?)", runs.get(i).name(), i);
      }
      for (String statement : script().split(";\n", -1)) {
        if (!statement.isBlank()) {
          data.query(none -> {}, statement);
        }
      }
    }
  }

  private static String script() {
    try {
      return IOUtils.resourceToString("/weft/faults/places.sql", StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
