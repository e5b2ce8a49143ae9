package weft.exposure;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EventRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.Row;
import weft.table.RowSink;

/** Synthetic jobs and events, with times in seconds. */
public final class Rows {
  public static final long SECOND = 1_000_000_000L;

  private final List<Row> rows = new ArrayList<>();
  private Fabric fabric;

  Rows on(Fabric fabric) {
    this.fabric = fabric;
    return this;
  }

  Rows add(Row row) {
    rows.add(row);
    return this;
  }

  Rows job(String id, String app, long start, long end, List<String> hosts) {
    hosts.forEach(host -> add(new JobNodeRow(id, host)));
    long startNs = start * SECOND;
    return add(
        new JobRow(id, app + "-user", app, null, startNs, end * SECOND, "COMPLETED", hosts.size()));
  }

  Rows event(long time, String node, Integer port) {
    return event(time, node, port, "congestion", null);
  }

  Rows event(long time, String node, Integer port, String type, String peer) {
    return add(
        new EventRow(
            time * SECOND, node, port, type, null, 7, null, null, peer, null, null, false));
  }

  public void addTo(RowSink sink) {
    rows.forEach(sink::add);
    if (fabric != null) {
      FabricRows.write(fabric, sink);
    }
  }

  Dataset open(Path folder) {
    return Dataset.open(TestRuns.write(folder.resolve("synthetic.weft"), this::addTo));
  }

  Exposure join(Path folder) {
    try (Dataset data = open(folder)) {
      return Exposure.of(data, Exposure.CONGESTION);
    }
  }
}
