package weft.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.units.Human;

/** The jobs, traffic and I/O of each application, from the summary of an archive. */
final class ApplicationsSection implements Section {
  /** For each figure, so many of the applications that lead in it are shown. */
  private static final int LEADERS = 50;

  private static final String TOTALS =
      """
      WITH totals AS (
        SELECT app, sum(jobs)::DOUBLE AS jobs, sum(node_seconds) / 3600 AS hours,
          sum(executions)::DOUBLE AS executions, sum(message_bytes)::DOUBLE AS sent,
          sum(wire_bytes)::DOUBLE AS wire, sum(read_bytes)::DOUBLE AS read,
          sum(write_bytes)::DOUBLE AS written, sum(lustre_read_bytes)::DOUBLE AS lustre_read,
          sum(lustre_write_bytes)::DOUBLE AS lustre_written
        FROM app_usage GROUP BY app)
      SELECT *, count(*) OVER () FROM totals
      QUALIFY least(row_number() OVER (ORDER BY hours DESC, jobs DESC, app),
        row_number() OVER (ORDER BY sent DESC, app),
        row_number() OVER (ORDER BY read + written DESC, app),
        row_number() OVER (ORDER BY lustre_read + lustre_written DESC, app)) <= ?
      ORDER BY hours DESC, read + written DESC, sent DESC, app
      """;

  /** {@code all} counts the applications, also those that are not shown. */
  record App(
      @Nullable String app,
      @Nullable Double jobs,
      @Nullable Double nodeHours,
      @Nullable Double executions,
      @Nullable Double sent,
      @Nullable Double wire,
      @Nullable Double read,
      @Nullable Double written,
      @Nullable Double lustreRead,
      @Nullable Double lustreWritten,
      long all) {}

  record Applications(List<App> rows) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<App> rows = data.list(App.class, TOTALS, LEADERS);
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<Finding> findings = new ArrayList<>();
    leader(rows, App::sent, "sent the most in messages").ifPresent(findings::add);
    leader(rows, App::written, "wrote the most to files").ifPresent(findings::add);
    leader(rows, App::lustreWritten, "wrote the most to Lustre").ifPresent(findings::add);
    return Optional.of(
        new Content("applications", "Applications", findings, new Applications(rows)));
  }

  private static Optional<Finding> leader(
      List<App> rows, Function<App, @Nullable Double> figure, String did) {
    Function<App, Double> bytes = row -> Objects.requireNonNullElse(figure.apply(row), 0.0);
    return rows.stream()
        .filter(row -> row.app != null && bytes.apply(row) > 0)
        .max(Comparator.comparing(bytes))
        .map(
            row ->
                Finding.note(
                    "Of the applications that were measured, ",
                    Finding.code(String.valueOf(row.app)),
                    " %s: %s.".formatted(did, Human.bytes(bytes.apply(row)))));
  }
}
