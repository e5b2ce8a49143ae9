package weft.monitor;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.counters.CounterSummary;
import weft.counters.Device;
import weft.counters.Series;
import weft.counters.SeriesSummary;
import weft.run.Dataset;
import weft.run.Manifest;
import weft.source.recording.Progress;

/**
 * The final totals of a run, from its tables.
 *
 * @param startNs of its first process; 0 if that is not known
 */
record StoredTotals(Progress progress, List<DeviceTotals> devices, long startNs) {
  private static final String CALLS =
      """
      SELECT coalesce(host, '(unknown)'), api, name, coalesce(sum(calls), 0)::BIGINT,
        coalesce(sum(time_ns), 0)::BIGINT, sum(bytes)::BIGINT
      FROM profile LEFT JOIN endpoints ON id = endpoint
      WHERE api <> 'region' GROUP BY 1, 2, 3
      """;

  private static final String PROCESSES =
      """
      SELECT coalesce(host, '(unknown)'), rank IS NOT NULL, 0::BIGINT,
        sum(end_ns - start_ns)::BIGINT, coalesce(sum(mpi), 0)::BIGINT, coalesce(sum(io), 0)::BIGINT
      FROM endpoints LEFT JOIN (
        SELECT endpoint, sum(time_ns) FILTER (api = 'mpi') AS mpi,
          sum(time_ns) FILTER (api IN ('mpiio', 'posix', 'stdio')) AS io
        FROM profile WHERE NOT nested GROUP BY endpoint) ON id = endpoint
      WHERE end_ns >= start_ns AND source_id IN (%s) GROUP BY 1, 2
      """;

  static StoredTotals read(Path run) {
    try (Dataset data = Dataset.open(run)) {
      Progress progress =
          new Progress(
              data.list(Progress.Calls.class, CALLS),
              data.list(Progress.Processes.class, PROCESSES.formatted(timedSources(data))),
              List.of());
      long startNs =
          data.list(Long.class, "SELECT coalesce(min(start_ns), 0) FROM endpoints").get(0);
      return new StoredTotals(progress, devices(data), startNs);
    }
  }

  /** Beside a recording, system calls are a second view of the same processes. */
  private static String timedSources(Dataset data) {
    List<String> recordings =
        data.manifests().get(0).sources().stream()
            .filter(source -> source.format().equals("recording"))
            .map(Manifest.SourceEntry::id)
            .map(String::valueOf)
            .toList();
    return recordings.isEmpty() ? "source_id" : String.join(", ", recordings);
  }

  private static List<DeviceTotals> devices(Dataset data) {
    Map<Device, Map<String, Double>> amounts = new LinkedHashMap<>();
    for (SeriesSummary row : CounterSummary.of(data).rows()) {
      Series series = row.series();
      BigDecimal amount = series.kind() == Series.Kind.GAUGE ? row.last() : row.total();
      if (!series.signal()) {
        amounts
            .computeIfAbsent(series.device(), device -> new HashMap<>())
            .put(series.name(), amount == null ? 0 : amount.doubleValue());
      }
    }
    List<DeviceTotals> devices = new ArrayList<>();
    amounts.forEach(
        (device, byName) ->
            devices.add(new DeviceTotals(device.host(), device.name(), byName, Map.of())));
    return devices;
  }
}
