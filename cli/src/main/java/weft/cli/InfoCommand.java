package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.TerminalText;
import weft.run.Dataset;
import weft.run.RunSummary;
import weft.tally.JobSummary;
import weft.tally.Program;
import weft.tally.Stop;

@Command(
    name = "info",
    header = "Say what a run holds.",
    description = {
      "Example: weft info job.weft",
      "",
      "Says what a run holds, and for a job that did not finish, which call each rank was in."
    })
final class InfoCommand implements Runnable {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Mixin private FormatOption output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths, logs)) {
      List<Stop> stops = Stop.of(data);
      List<RunSummary> runs = RunSummary.of(data);
      List<JobSummary> jobs = JobSummary.of(data);
      List<Program> programs = Program.of(data);
      List<RunFacts.Fact> facts =
          runs.stream().flatMap(run -> RunFacts.of(run, jobs, programs, stops)).toList();
      List<Field<RunFacts.Fact>> fields =
          List.of(
              Field.plain("run", RunFacts.Fact::run),
              Field.plain("item", RunFacts.Fact::item),
              output.format() == Format.TABLE
                  ? Field.plain("value", RunFacts.Fact::readable)
                  : Field.plain("value", RunFacts.Fact::value));
      output.print(fields, facts);
    }
  }

  /** Prints where the processes that did not finish were, a line for each call; else nothing. */
  static void printStops(Dataset data, PrintWriter out) {
    List<Stop> stops = Stop.of(data);
    RunFacts.describe(stops, RunFacts.MAX_LISTED)
        .forEach(line -> out.println(TerminalText.plain(line)));
    out.flush();
  }
}
