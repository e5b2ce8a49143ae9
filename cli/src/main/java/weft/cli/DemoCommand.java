package weft.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.ShellWord;
import weft.WeftException;
import weft.cli.Tour.Step;
import weft.cli.Tour.Stop;
import weft.cli.output.TerminalText;
import weft.record.Demo;

@Command(
    name = "demo",
    header = "Tour what Weft does, on bundled examples.",
    description = {
      "Example: weft demo",
      "",
      "Records and diagnoses an MPI job, reads a capture, predicts a larger run, simulates"
          + " interference and analyses a site's logs, in about a minute. Prints each command with"
          + " the start of its output. With no MPI installed, it uses a bundled recording."
    })
final class DemoCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "STOP",
      description = "Only these, of record, diagnose, capture, scale, simulate and logs.")
  private List<Stop> chosen = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "For the runs and reports. Default: weft-demo")
  private Path folder = Path.of("weft-demo");

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    Set<Stop> stops = chosen.isEmpty() ? EnumSet.allOf(Stop.class) : EnumSet.copyOf(chosen);
    Demo job = new Demo(Installation.home(), Installation.programs(), folder);
    Tour tour = new Tour(Installation.home().resolve("examples"), folder, job.run());
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
    boolean recorded = false;
    for (Stop stop : stops) {
      out.printf("== %s%n%n", stop.title).flush();
      if (stop.readsRun() && !recorded) {
        record(job);
        recorded = true;
      }
      for (Step step : tour.steps(stop)) {
        if (show(step, out) != ExitCode.OK) {
          return ExitCode.SOFTWARE;
        }
      }
    }
    if (recorded) {
      out.println("Run:    " + whole(job.run()));
    }
    if (stops.contains(Stop.RECORD)) {
      out.println("Report: " + whole(tour.jobReport()));
    }
    if (stops.contains(Stop.LOGS)) {
      out.println("Site:   " + whole(tour.siteReport()));
    }
    return ExitCode.OK;
  }

  private void record(Demo job) throws InterruptedException {
    job.make()
        .ifPresentOrElse(
            obstacle ->
                spec.commandLine()
                    .getErr()
                    .printf(
                        "weft: %s, so this is a bundled recording%n", TerminalText.plain(obstacle)),
            () -> echo(job.asCommand()));
  }

  /** A command's notes and progress are left out, unless it fails. */
  private int show(Step step, PrintWriter out) {
    echo(step.arguments());
    StringWriter result = new StringWriter();
    StringWriter notes = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(result),
            new PrintWriter(notes),
            step.arguments().toArray(String[]::new));
    List<String> lines = result.toString().lines().toList();
    lines.stream().limit(step.lines()).forEach(out::println);
    if (lines.size() > step.lines()) {
      out.println("...");
    }
    out.printf("%n").flush();
    notes
        .toString()
        .lines()
        .filter(note -> status != ExitCode.OK || note.startsWith("weft: warning"))
        .forEach(spec.commandLine().getErr()::println);
    return status;
  }

  private void echo(List<String> arguments) {
    String line = arguments.stream().map(ShellWord::quoted).collect(Collectors.joining(" "));
    spec.commandLine().getOut().printf("$ weft %s%n", TerminalText.plain(line)).flush();
  }

  private static String whole(Path path) {
    return TerminalText.plain(path.toAbsolutePath().toString());
  }
}
