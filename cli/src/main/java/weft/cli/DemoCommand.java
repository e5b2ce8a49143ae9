package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.cli.output.TerminalText;
import weft.record.Demo;
import weft.report.Report;
import weft.run.Dataset;

@Command(
    name = "demo",
    header = "Record an example job, and write its report.",
    description = {
      "Example: weft demo",
      "",
      "Records a bundled MPI program with one slow rank, prints its tally and writes its report."
          + " With no MPI installed, it uses a bundled recording."
    })
final class DemoCommand implements Callable<Integer> {
  private static final int TALLY_ROWS = 12;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "For the run and its report. Default: weft-demo")
  private Path folder = Path.of("weft-demo");

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Demo demo = new Demo(Installation.home(), Installation.programs(), folder);
    err.println("weft: the example is a halo exchange on four ranks, one of them slow");
    demo.make()
        .ifPresent(
            obstacle ->
                err.println(
                    "weft: "
                        + TerminalText.plain(obstacle)
                        + ", so this is a bundled recording of it"));
    Path report = folder.resolve("halo.html").toAbsolutePath();
    try (Dataset data = Dataset.open(demo.run())) {
      data.warnings().forEach(warning -> InputOptions.warn(err, warning));
      Report.write(data, report);
      TallyCommand.printTop(data, TALLY_ROWS, out);
    }
    out.printf(
        "%nRun:    %s%nReport: %s%n",
        TerminalText.plain(demo.run().toAbsolutePath().toString()),
        TerminalText.plain(report.toString()));
    return 0;
  }
}
