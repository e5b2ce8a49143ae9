package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.ShellWord;
import weft.WeftException;
import weft.cli.output.TerminalText;
import weft.record.Recorder;
import weft.run.Dataset;
import weft.table.Table;
import weft.units.Human;

@Command(
    name = "record",
    header = "Run a job, and record its MPI calls, I/O and counters.",
    modelTransformer = RecordCommand.JobKeepsItsOptions.class,
    customSynopsis = "weft record [OPTIONS] -- COMMAND...",
    description = {
      "Example: weft record -o job.weft -- mpirun -n 4 ./app",
      "",
      "Records a job's MPI calls, file I/O and network counters. The job runs unchanged, and its"
          + " exit status is this command's. Weft's own lines go to standard error."
    })
final class RecordCommand implements Callable<Integer> {
  private static final int SUMMARY_ROWS = 8;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      description = "The run to write. Default: weft-DATE-TIME-PID.weft")
  private @Nullable Path output;

  @Option(names = "--force", description = "Replace the run if it exists.")
  private boolean force;

  @Mixin private LabelOption labels;

  @Mixin private RecordingOptions recording;

  @Option(
      names = "--convert",
      paramLabel = "auto|always|never",
      description =
          "When to turn raw files into tables. auto leaves over 128 MiB raw in a batch job.")
  private Recorder.Conversion conversion = Recorder.Conversion.AUTO;

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The usual launch line.")
  private List<String> command;

  @Override
  public Integer call() throws InterruptedException {
    Path run = output == null ? freshName() : output;
    PrintWriter err = spec.commandLine().getErr();
    Recorder.Result result =
        new Recorder(Installation.programs(), run, recording.options(), conversion, force)
            .record(command, labels.values());
    try {
      report(result, run, err);
    } catch (WeftException e) {
      // The exit status is the job's, whatever becomes of the summary.
      Remarks.tell(err, String.valueOf(e.getMessage()));
    }
    return result.exitStatus();
  }

  private static void report(Recorder.Result result, Path run, PrintWriter err) {
    String name = TerminalText.plain(ShellWord.quoted(run.toString()));
    if (result instanceof Recorder.Result.Failed failed) {
      Remarks.tell(err, failed.cause());
    } else if (result instanceof Recorder.Result.LeftRaw left) {
      err.printf(
          "weft: left %s of raw recording; convert it with: weft import %s -o %s%n",
          Human.bytes((double) left.bytes()), name, name);
    } else {
      try (Dataset data = Dataset.open(run)) {
        data.warnings().forEach(warning -> Remarks.warn(err, warning));
        if (data.count(Table.PROFILE) > 0) {
          err.println();
          RecordSummary.print(data, SUMMARY_ROWS, err);
          InfoCommand.printStops(data, err);
          err.println();
        } else {
          err.println("weft: saw no MPI call and no file I/O; is the program linked statically?");
        }
      }
      err.printf("weft: recorded %s; next: weft report %s -o report.html%n", name, name);
    }
  }

  private static Path freshName() {
    String stem =
        DateTimeFormatter.ofPattern("'weft-'yyyyMMdd-HHmmss")
            .format(LocalDateTime.now(ZoneId.systemDefault()));
    // The jobs of an array start in the same second.
    return Path.of(stem + "-" + ProcessHandle.current().pid() + ".weft");
  }

  /** Everything from the command's name on is the job's, also without {@code --}. */
  static final class JobKeepsItsOptions implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().stopAtPositional(true);
      return command;
    }
  }
}
