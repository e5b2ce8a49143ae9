package weft.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.diagnose.Diagnosis;
import weft.run.Dataset;

@Command(
    name = "diagnose",
    header = "Name what cost a job its time, and what to change.",
    description = {
      "Example: weft diagnose job.weft",
      "",
      "Splits each rank's time into compute, waiting, transfer and I/O, follows the waits back to"
          + " where they began, and lists the causes by the time that they cost."
    })
final class DiagnoseCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--baseline",
      paramLabel = "RUN",
      order = 1,
      description = "A good run of the same job, to say why this one was slower.")
  private @Nullable Path baseline;

  @Option(
      names = "--job",
      paramLabel = "JOB",
      order = 2,
      description = "The job to diagnose, as 'weft info' names it, if several ran side by side.")
  private @Nullable String job;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths);
        Dataset before = baseline == null ? null : input.open(List.of(baseline))) {
      new DiagnosisOutput(Diagnosis.of(data, before, job))
          .print(output.format(), spec.commandLine().getOut(), spec.commandLine().getErr());
    }
  }
}
