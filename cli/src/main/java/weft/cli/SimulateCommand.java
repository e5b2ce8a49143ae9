package weft.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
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
import weft.cli.output.Field;
import weft.cli.output.Progress;
import weft.cli.output.TerminalText;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.sim.Settings;
import weft.simulate.FlowFile;
import weft.simulate.FlowFile.Completion;
import weft.simulate.ScenarioFile;
import weft.simulate.SimulatedRun;
import weft.topology.OpenFabric;
import weft.units.Human;

@Command(
    name = "simulate",
    description = {
      "Example: weft simulate examples/scenarios/checkpoint.toml -o checkpoint.weft",
      "Example: echo 0 64 1MiB 0 | weft simulate --fabric fat-tree:radix=16 --flows -",
      "",
      "Simulates a scenario's jobs on a fabric packet by packet, prints how each fared, and writes"
          + " a run for the other commands. Or gives the time that each of a list of flows takes."
    })
final class SimulateCommand implements Runnable {
  private static final List<Field<Outcome>> OUTCOMES =
      List.of(
          Field.plain("job", row -> row.job().name()),
          Field.plain("pattern", row -> row.job().pattern().label()),
          Field.count("ranks", row -> row.job().ranks()),
          Field.count("operations", Outcome::operations),
          Field.duration("mean_s", row -> known(row.meanNs())),
          Field.duration("p50_s", row -> known(row.medianNs())),
          Field.duration("p99_s", row -> known(row.p99Ns())),
          new Field<>(
              "bytes_per_s",
              "throughput",
              row -> Math.round(row.bytesPerSecond()),
              row -> Human.bytesPerSecond(row.bytesPerSecond())));

  private static final List<Field<Completion>> COMPLETIONS =
      List.of(
          Field.plain("src", row -> numberOrName(row.line().source())),
          Field.plain("dst", row -> numberOrName(row.line().destination())),
          Field.bytes("bytes", row -> row.line().flow().bytes()),
          Field.plain("completion_us", row -> BigDecimal.valueOf(row.durationNs(), 3)));

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SCENARIO.toml",
      arity = "0..1",
      description = "The fabric, the servers and the jobs; see docs/simulator.md.")
  private @Nullable Path scenarioPath;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      order = 1,
      description = "The folder of the run. Without it, the outcomes are only printed.")
  private @Nullable Path run;

  @Option(names = "--force", order = 2, description = "Replace the run if it exists.")
  private boolean force;

  @Option(
      names = "--flows",
      paramLabel = "FILE",
      order = 20,
      description =
          "Lines of src dst bytes start_ns, with hosts by number or name; - is standard input.")
  private @Nullable Path flowsPath;

  @Option(
      names = "--fabric",
      paramLabel = "SPEC|FILE",
      arity = "1..*",
      order = 21,
      description = "For flows: a spec such as fat-tree:radix=16,pods=16, or a fabric's files.")
  private @Nullable List<String> fabricNames;

  @Mixin private NetworkOptions network;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (scenarioPath != null && flowsPath == null && fabricNames == null) {
      refuseIf(network.changesHardware(), "set packets, buffers, lanes and delays in the scenario");
      simulateScenario(ScenarioFile.read(scenarioPath));
    } else if (scenarioPath == null && flowsPath != null && fabricNames != null) {
      refuseIf(run != null, "flows give no run; drop -o, and keep the output with --format csv");
      simulateFlows(fabricNames, flowsPath);
    } else {
      refuseIf(true, "give either a SCENARIO.toml, or both --fabric and --flows");
    }
  }

  private void simulateScenario(ScenarioFile file) {
    input.report(file.warnings());
    Scenario scenario = file.scenario().withSettings(network.over(file.scenario().settings()));
    PrintWriter err = spec.commandLine().getErr();
    List<Outcome> outcomes;
    try (Progress progress = new Progress("simulating", err)) {
      outcomes =
          run == null
              ? SimulatedRun.outcomes(scenario, progress::showShare)
              : SimulatedRun.write(file.with(scenario), run, force, List.of(), progress::showShare);
    }
    output.print(OUTCOMES, outcomes);
    if (run != null) {
      spec.commandLine().getOut().flush();
      err.println("weft: " + TerminalText.plain("wrote the synthetic run " + run));
    }
  }

  private void simulateFlows(List<String> names, Path path) {
    Settings settings = network.over(Settings.DEFAULTS);
    OpenFabric opened = OpenFabric.of(names, input::find);
    input.report(opened.warnings());
    FlowFile flows = FlowFile.read(path, opened.fabric());
    input.report(flows.warnings());
    output.print(COMPLETIONS, flows.simulate(settings));
  }

  private void refuseIf(boolean wrong, String wayOut) {
    if (wrong) {
      throw new ParameterException(spec.commandLine(), wayOut);
    }
  }

  private static @Nullable Double known(double value) {
    return Double.isNaN(value) ? null : value;
  }

  private static Object numberOrName(String host) {
    return host.matches("0|[1-9]\\d{0,8}") ? Integer.valueOf(host) : host;
  }
}
