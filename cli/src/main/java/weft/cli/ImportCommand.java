package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.run.Importer;
import weft.run.Inputs;
import weft.run.Launch;
import weft.run.RunFolder;
import weft.run.RunWriter;
import weft.units.Human;

@Command(
    name = "import",
    header = "Convert raw files into a run, or add them to one.",
    description = {
      "Example: weft import job.raw -o job.weft",
      "",
      "Converts raw files into a run, which later commands open at once. The files stay as they"
          + " are."
    })
final class ImportCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Raw files, or folders of them.")
  private List<Path> paths;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      required = true,
      order = 1,
      description = "The folder of the run.")
  private Path run;

  @Option(names = "--force", order = 2, description = "Replace the run if it exists.")
  private boolean force;

  @Option(names = "--append", order = 3, description = "Add the sources that the run lacks.")
  private boolean append;

  @Mixin private LabelOption labels;

  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (force && append) {
      throw new ParameterException(spec.commandLine(), "give --force or --append, not both");
    }
    if (append && !labels.values().isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "--param labels a whole run, so it cannot go with --append");
    }
    Inputs inputs = input.find(paths, logs.hints());
    refuseRuns(inputs);
    Launch launch = Launch.of(inputs).labelled(labels.values());
    PrintWriter err = spec.commandLine().getErr();
    int added;
    try (RunWriter writer =
        append
            ? RunWriter.append(run)
            : RunWriter.create(run, launch.command(), launch.parameters(), force)) {
      added = Importer.add(inputs, writer);
      List<String> ofReaders = writer.newWarnings();
      input.report(ofReaders);
      writer.commit();
      writer.newWarnings().stream()
          .skip(ofReaders.size())
          .forEach(warning -> Remarks.warn(err, warning));
    }
    String outcome =
        append && added == 0
            ? run + " holds these files already; nothing added"
            : "imported " + Human.count(added, "source") + " into " + run;
    Remarks.tell(err, outcome);
  }

  /** A run that merely lies in a folder of raw files, as the output itself may, is passed over. */
  private void refuseRuns(Inputs inputs) {
    for (Path found : inputs.runs()) {
      if (paths.contains(found) || !inputs.hasRawFiles()) {
        Path raw = found.resolve(RunFolder.RAW);
        throw new WeftException(
            found
                + " is a run already, which every command reads as it is"
                + (Files.isDirectory(raw) ? "; to convert it again, import " + raw : ""));
      }
    }
  }
}
