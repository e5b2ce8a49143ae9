package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Format;
import weft.cli.output.Progress;
import weft.cli.output.ProgressLines;
import weft.cli.output.Terminal;
import weft.interference.Curve;
import weft.interference.Study;
import weft.run.RunFolder;
import weft.scenario.Scenario;
import weft.simulate.Limits;
import weft.simulate.ScenarioFile;
import weft.simulate.SimulatedRun;
import weft.table.SlowdownRow;

@Command(
    name = "interference",
    header = "Simulate what I/O does to MPI jobs, and from what request rate on.",
    description = {
      "Example: weft interference examples/scenarios/checkpoint.toml",
      "Example: weft interference jobs.toml --io-sizes 64KiB,1MiB --io-nodes 30,60",
      "",
      "Simulates each job alone and all together over a range of I/O intervals, and gives the"
          + " slowdowns. Finds the I/O-congestion threshold, the interval below which I/O congests"
          + " itself, beside its closed-form estimate. Each combination of the sizes, nodes and MPI"
          + " intervals given makes a curve of its own."
    })
final class InterferenceCommand implements Runnable {
  private static final int MOST_SEEDS = 100;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SCENARIO.toml",
      description = "The fabric, the servers and the jobs; see docs/simulator.md.")
  private Path scenarioPath;

  @Mixin private SeedOption seed;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      order = 11,
      description = "How many seeds, from --seed on, each point is measured on. Default: 5.")
  private int seeds = 5;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      order = 20,
      description = "Write the scenario's run with the slowdowns in it, for weft report.")
  private @Nullable Path run;

  @Option(names = "--force", order = 21, description = "Replace the run if it exists.")
  private boolean force;

  @Mixin private VariantOptions variants;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (seeds < 1 || seeds > MOST_SEEDS) {
      throw new ParameterException(spec.commandLine(), "--seeds: choose 1 to " + MOST_SEEDS);
    }
    ScenarioFile file = input.scenario(scenarioPath);
    Scenario scenario = seed.over(file.scenario());
    Study study = new Study(variants.intervalsNs(scenario), variants.factors(scenario), seeds);
    if (run != null) {
      RunFolder.checkWritable(run, force);
    }
    List<Curve> curves = simulate(study, scenario);
    List<SlowdownRow> rows = curves.stream().flatMap(curve -> curve.rows().stream()).toList();
    print(curves, rows);
    if (scenario.jobs().size() == 1) {
      tell("the scenario has one job, so nothing can slow it; add another");
    }
    if (run != null) {
      try (Progress progress = new Progress("writing the run", spec.commandLine().getErr())) {
        SimulatedRun.write(file.with(scenario), run, force, rows, progress::showShare);
      }
      tell("wrote the synthetic run " + run);
    }
  }

  private List<Curve> simulate(Study study, Scenario scenario) {
    PrintWriter err = spec.commandLine().getErr();
    if (Terminal.ofStandardOutput().isEmpty()) {
      ProgressLines lines = new ProgressLines("simulation", err, System::nanoTime);
      return study.run(scenario, Limits::objection, lines::show);
    }
    try (Progress progress = new Progress("simulating", err)) {
      return study.run(scenario, Limits::objection, progress::show);
    }
  }

  private void print(List<Curve> curves, List<SlowdownRow> rows) {
    PrintWriter out = spec.commandLine().getOut();
    if (output.format() == Format.TABLE) {
      Format.printLines(SlowdownView.lines(curves), out);
      out.flush();
    } else {
      output.print(SlowdownView.FIELDS, rows);
      out.flush();
      curves.stream().map(SlowdownView::threshold).forEach(this::tell);
    }
    curves.forEach(curve -> curve.remarks().forEach(this::tell));
  }

  private void tell(String remark) {
    Remarks.tell(spec.commandLine().getErr(), remark);
  }
}
