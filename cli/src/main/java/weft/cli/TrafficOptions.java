package weft.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.run.Dataset;
import weft.run.RunSummary;
import weft.source.Detail;
import weft.table.MessageKind;
import weft.traffic.Selection;
import weft.traffic.Traffic;

/** The options that choose which traffic counts. */
final class TrafficOptions {
  @Spec private CommandSpec spec;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      order = 10,
      description = "Only p2p, collective, rma, storage or other. Default: all of them.")
  private @Nullable MessageKind kind;

  @Option(
      names = "--job",
      paramLabel = "JOB",
      order = 11,
      description = "Only the traffic within this job, as 'weft info' names it.")
  private @Nullable String job;

  @Mixin private RangeOptions range;

  Selection selection(Dataset data, Selection.By by) {
    if (job != null) {
      List<String> jobs =
          RunSummary.of(data).stream().flatMap(run -> run.jobs().stream()).distinct().toList();
      if (!jobs.contains(job)) {
        String present = jobs.isEmpty() ? "no jobs" : RunFacts.some(jobs);
        throw new WeftException("--job " + job + " leaves nothing: the input has " + present);
      }
    }
    return new Selection(kind, by, range.range(data), job);
  }

  /** What it takes to sum the chosen traffic. */
  Detail detailOfSums() {
    return range.isWhole() ? Detail.PAIR_TOTALS : Detail.ALL;
  }

  boolean hasKind() {
    return kind != null;
  }

  void warnIfTotalsAreCut(Traffic traffic) {
    if (traffic.cutsTotals()) {
      Remarks.warn(
          spec.commandLine().getErr(),
          "some traffic is stored as totals with no exact time; each counts in full if it"
              + " began between --from and --to, and otherwise not at all");
    }
  }
}
