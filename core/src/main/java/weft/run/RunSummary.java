package weft.run;

import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.hosts.HostNames;
import weft.table.Table;
import weft.table.TimeRange;

/**
 * What one run holds.
 *
 * @param name the value of its rows' {@code run} column
 * @param span null if nothing has a time
 * @param hosts those that ran a process or have counters, in order
 * @param jobs those that have ranks, in order
 * @param rows for each table that has any
 * @param sizeBytes of the files that hold the rows
 */
public record RunSummary(
    String name,
    Manifest manifest,
    @Nullable TimeRange span,
    List<String> hosts,
    long ranks,
    List<String> jobs,
    Map<Table, Long> rows,
    long sizeBytes,
    List<String> warnings) {
  private static final String HOSTS =
      """
      SELECT run, host FROM endpoints WHERE host IS NOT NULL UNION SELECT run, host FROM counters
      """;

  private static final String JOBS =
      "SELECT DISTINCT run, job FROM endpoints WHERE job IS NOT NULL AND rank IS NOT NULL";

  private record Name(String run, String name) {}

  private record Count(String run, long count) {}

  /** One for each run of the data set, in its order. */
  public static List<RunSummary> of(Dataset data) {
    Map<String, List<String>> hosts = namesByRun(data, HOSTS);
    Map<String, List<String>> jobs = namesByRun(data, JOBS);
    Map<String, Long> ranks = new HashMap<>();
    data.forEach(
        Count.class,
        each -> ranks.put(each.run(), each.count()),
        "SELECT run, count(rank) FROM endpoints GROUP BY run");
    Map<String, Map<Table, Long>> rows = rowsByRun(data);
    return data.runs().stream()
        .map(
            run ->
                new RunSummary(
                    run.name(),
                    run.manifest(),
                    data.spans().get(run.name()),
                    hosts.getOrDefault(run.name(), List.of()),
                    ranks.getOrDefault(run.name(), 0L),
                    jobs.getOrDefault(run.name(), List.of()),
                    Collections.unmodifiableMap(rows.getOrDefault(run.name(), Map.of())),
                    size(run),
                    List.copyOf(run.warnings())))
        .toList();
  }

  private static Map<String, List<String>> namesByRun(Dataset data, String query) {
    return data.list(Name.class, query).stream()
        .sorted(Comparator.comparing(Name::name, HostNames.ORDER))
        .collect(
            Collectors.groupingBy(
                Name::run, Collectors.mapping(Name::name, Collectors.toUnmodifiableList())));
  }

  private static Map<String, Map<Table, Long>> rowsByRun(Dataset data) {
    Map<String, Map<Table, Long>> rows = new HashMap<>();
    for (Table table : Table.values()) {
      data.forEach(
          Count.class,
          each ->
              rows.computeIfAbsent(each.run(), run -> new EnumMap<>(Table.class))
                  .put(table, each.count()),
          "SELECT run, count(*) FROM " + table.label() + " GROUP BY run");
    }
    return rows;
  }

  private static long size(StoredRun run) {
    return run.parts().values().stream()
        .flatMap(List::stream)
        .map(Path::toFile)
        .mapToLong(File::length)
        .sum();
  }
}
