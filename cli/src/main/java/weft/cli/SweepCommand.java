package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.ShellWord;
import weft.sweep.Grid;
import weft.sweep.Plan;
import weft.sweep.Sweep;
import weft.sweep.Trial;
import weft.units.Human;

@Command(
    name = "sweep",
    header = "Record a job at several sizes.",
    modelTransformer = RecordCommand.JobKeepsItsOptions.class,
    customSynopsis = "weft sweep --param NAME=LIST [OPTIONS] -o DIR -- COMMAND...",
    description = {
      "Example: weft sweep --param p=1,2,4,8,16 --repeat 3 -o study -- mpirun -n {p} ./app",
      "",
      "Records a command at every combination of the parameters, each time into a run in DIR. Run it"
          + " again to resume, or to add values or repetitions. The exit status is that of the first"
          + " job that failed."
    })
final class SweepCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--param",
      paramLabel = "NAME=LIST",
      required = true,
      description = "Numbers to put in place of {NAME}, such as p=1,2,4,8. Repeatable.")
  private List<String> parameters;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "How often to record each point. Default: 1")
  private int repeat = 1;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder of the runs.")
  private Path folder;

  @Mixin private RecordingOptions recording;

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "The usual launch line, with placeholders. No shell reads it.")
  private List<String> command;

  @Override
  public Integer call() throws InterruptedException {
    Sweep.Outcome outcome =
        new Sweep(Installation.programs(), folder, plan(), recording.options()).run(new Lines());
    String held =
        "%s holds %d of %s"
            .formatted(folder, outcome.recorded(), Human.count(outcome.planned(), "run"));
    if (outcome.stopped()) {
      say("stopped; " + held + ", and the same command resumes");
    } else if (outcome.failed() > 0) {
      say(
          "%s failed; %s, and the same command tries the rest again"
              .formatted(Human.count(outcome.failed(), "job"), held));
    } else {
      say(held + "; next: weft model " + ShellWord.quoted(folder.toString()));
    }
    return outcome.exitStatus();
  }

  private Plan plan() {
    try {
      return Plan.of(Grid.parse(parameters), repeat, command);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  private void say(String text) {
    PrintWriter err = spec.commandLine().getErr();
    Remarks.tell(err, text);
    err.flush();
  }

  /** Whole lines and no bar, since the jobs write to the same terminal. */
  private final class Lines implements Sweep.Progress {
    @Override
    public void starting(Trial trial, int number, int planned, List<String> line) {
      String words = line.stream().map(ShellWord::quoted).collect(Collectors.joining(" "));
      say("[%d/%d] %s: %s".formatted(number, planned, trial, words));
    }

    @Override
    public void warning(String text) {
      Remarks.warn(spec.commandLine().getErr(), text);
    }
  }
}
