package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import weft.run.Dataset;
import weft.table.RemedyRow;
import weft.units.Human;

/** What each remedy of {@code weft advise} gains and costs. */
final class RemediesSection implements Section {
  private static final int MAX_ROWS = 100;

  /** A gain below this is within what seeds commonly differ by. */
  private static final double NOTABLE = 1.05;

  private static final String RUNS = "SELECT DISTINCT run FROM remedies ORDER BY run";
  private static final String ROWS =
      """
      FROM remedies WHERE run = ? AND isfinite(mpi_speedup) AND isfinite(io_loss)
      ORDER BY position LIMIT ?
      """;

  /** {@code first} is the position of the first choice, or 0 if there is none. */
  record Remedies(List<Remedy> rows, int first) {}

  /** {@code apply} is the row's text in pieces, as the page would shorten a long host list. */
  record Remedy(RemedyRow row, List<String> apply) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<String> runs = data.list(String.class, RUNS);
    List<RemedyRow> rows =
        runs.isEmpty() ? List.of() : data.list(RemedyRow.class, ROWS, runs.get(0), MAX_ROWS);
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Optional<RemedyRow> first = rows.stream().filter(RemediesSection::isAdvised).findFirst();
    List<Finding> findings = new ArrayList<>();
    findings.add(
        first
            .map(row -> Finding.note("First choice: ", code(row.remedy()), ". " + effect(row)))
            .orElseGet(
                () ->
                    Finding.note(
                        "No remedy within the limit on I/O loss gives MPI a clear gain.")));
    double best = first.map(RemedyRow::mpiSpeedup).orElse(1.0);
    rows.stream()
        .filter(row -> !row.allowed() && row.mpiSpeedup() > NOTABLE * best)
        .max(Comparator.comparingDouble(RemedyRow::mpiSpeedup))
        .map(row -> Finding.note("Past the limit: ", code(row.remedy()), ". " + effect(row)))
        .ifPresent(findings::add);
    if (runs.size() > 1) {
      findings.add(Finding.note("Only the remedies of ", code(runs.get(0)), " are shown."));
    }
    List<Remedy> shown =
        rows.stream().map(row -> new Remedy(row, PageJson.pieces(row.apply()))).toList();
    Remedies remedies = new Remedies(shown, first.map(RemedyRow::position).orElse(0));
    return Optional.of(new Content("remedies", "Remedies", findings, remedies));
  }

  private static boolean isAdvised(RemedyRow row) {
    return row.allowed() && row.mpiSpeedup() > 1 && !row.apply().startsWith("not advised");
  }

  private static String effect(RemedyRow row) {
    Double least = row.leastSpeedup();
    Double most = row.mostSpeedup();
    return "In the simulation, MPI runs %s times as fast%s, %s."
        .formatted(
            Human.number(row.mpiSpeedup()),
            least == null || most == null
                ? ""
                : " (%s to %s by seed)".formatted(Human.number(least), Human.number(most)),
            row.ioLoss() > 0
                ? "for " + Human.share(row.ioLoss()) + " less I/O throughput"
                : "with no loss of I/O throughput");
  }
}
