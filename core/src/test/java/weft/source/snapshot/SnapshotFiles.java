package weft.source.snapshot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weft.run.Dataset;

/** Writes synthetic snapshots, and shows the events that they give. */
final class SnapshotFiles {
  private static final String EVENTS =
      """
      SELECT concat_ws(' ', strftime(make_timestamp_ns(time_ns), '%d'), coalesce(node_name, node), port, code,
        count, CASE WHEN stuck THEN 'stuck' END, '> ' || peer, peer_port)
      FROM events ORDER BY time_ns, node, port, code
      """;

  private SnapshotFiles() {}

  static Path write(Path folder, String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The day of the month, the port, the counter, its increase and the peer. */
  static List<String> events(Path... inputs) {
    try (Dataset data = Dataset.open(inputs)) {
      return events(data);
    }
  }

  static List<String> events(Dataset data) {
    return data.list(String.class, EVENTS);
  }
}
