package weft.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import weft.run.Dataset;
import weft.table.SlowdownRow;
import weft.units.Human;

/** How much each job is slowed at each I/O interval, from {@code weft interference}. */
final class SlowdownsSection implements Section {
  private static final int MAX_ROWS = 4000;
  private static final int MAX_JOBS_NAMED = 4;

  /** A slowdown below this is within what seeds commonly differ by. */
  private static final double NOTABLE = 1.05;

  private static final String ROWS =
      """
      SELECT * REPLACE (
        CASE WHEN (SELECT count(DISTINCT run) FROM slowdowns) > 1
          THEN trim(run || ' ' || variant) ELSE variant END AS variant)
      FROM slowdowns WHERE isfinite(slowdown)
      ORDER BY run, slowdowns.variant <> '', slowdowns.variant, io, job, io_interval_ns LIMIT ?
      """;

  record Slowdowns(List<SlowdownRow> rows) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<SlowdownRow> rows = data.list(SlowdownRow.class, ROWS, MAX_ROWS);
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    String variant = rows.get(0).variant();
    List<SlowdownRow> first = rows.stream().filter(row -> row.variant().equals(variant)).toList();
    List<Finding> findings = new ArrayList<>();
    first.stream()
        .collect(groupingBy(SlowdownRow::job, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .limit(MAX_JOBS_NAMED)
        .forEach(curve -> findings.add(worst(curve)));
    first.stream()
        .filter(row -> row.ioIntervalNs() != null)
        .findFirst()
        .ifPresent(row -> findings.add(threshold(row)));
    return Optional.of(new Content("slowdowns", "Interference", findings, new Slowdowns(rows)));
  }

  private static Finding worst(List<SlowdownRow> curve) {
    SlowdownRow row = Collections.max(curve, Comparator.comparingDouble(SlowdownRow::slowdown));
    String lead = "In the simulation" + (row.variant().isEmpty() ? "" : " of " + row.variant());
    Long intervalNs = row.ioIntervalNs();
    String text =
        row.slowdown() < NOTABLE
            ? " is slowed by less than " + Math.round(100 * (NOTABLE - 1)) + "% in company."
            : " takes up to %s times as long in company as alone%s (99th percentile: %s times)."
                .formatted(
                    Human.number(row.slowdown()),
                    intervalNs == null ? "" : ", at an I/O interval of " + time(intervalNs),
                    Human.number(row.slowdownP99()));
    return Finding.note(lead + ", ", Finding.code(row.job()), text);
  }

  private static Finding threshold(SlowdownRow row) {
    Long thresholdNs = row.thresholdNs();
    Long estimateNs = row.estimateNs();
    return Finding.note(
        thresholdNs == null
            ? "The simulated intervals show no I/O-congestion threshold."
            : "I/O congests itself at intervals below " + time(thresholdNs) + ".",
        estimateNs == null ? "" : " The closed form estimates " + time(estimateNs) + ".");
  }

  private static String time(long ns) {
    return Finding.seconds((double) ns);
  }
}
