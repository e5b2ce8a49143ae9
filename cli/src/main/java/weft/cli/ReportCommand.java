package weft.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.report.Modelling;
import weft.report.Report;
import weft.run.Dataset;
import weft.scaling.ProfileFile;
import weft.scaling.Selection;

@Command(
    name = "report",
    header = "Write one HTML page with findings and charts.",
    description = {
      "Example: weft report job.weft -o job.html",
      "",
      "The page opens with the findings of 'weft diagnose'. It shows where the time went, calls"
          + " and counters over time, phases, who sent to whom,"
          + " message sizes, the health of a capture's transport, and I/O by file. It opens from"
          + " disk, uses no network and stays under 10 MB.",
      "",
      "For fabric files or a simulated run it draws the fabric, with its faults or its hot links,"
          + " and the results of 'weft interference' and 'weft advise'.",
      "",
      "For logs and counter snapshots it shows the worst links, events over time and on a map,"
          + " the time between them and their order; with job accounting, what the jobs met.",
      "",
      "For runs at several scales, or measurements, it shows the models of 'weft model' instead."
          + " The options that both commands have apply to those models only."
    })
final class ReportCommand implements Runnable {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> inputs;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.html",
      required = true,
      description = "The page to write or replace.")
  private Path output;

  @Option(
      names = "--baseline",
      paramLabel = "RUN",
      description = "A good run of the same job, to say why this one was slower.")
  private @Nullable Path baseline;

  @Mixin private PredictOptions predict;
  @Mixin private StudyOptions choice;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(inputs, logs);
        Dataset before = baseline == null ? null : input.open(List.of(baseline))) {
      Selection selection = choice.selection(Selection.Incomplete.LAST_RESORT);
      Report.write(
          data,
          before,
          output,
          new Modelling(
              selection, predict.points(), predict.modeler(), ProfileFile.reductionsIn(inputs)));
    }
  }
}
