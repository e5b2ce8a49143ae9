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
import weft.campaign.Plan;
import weft.campaign.SiteFiles;
import weft.campaign.Truth;
import weft.cli.output.Field;
import weft.cli.output.Progress;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.sim.Settings;
import weft.simulate.CampaignFile;
import weft.simulate.FlowFile;
import weft.simulate.FlowFile.Completion;
import weft.simulate.ScenarioFile;
import weft.simulate.SimulatedRun;
import weft.topology.OpenFabric;
import weft.units.Human;

@Command(
    name = "simulate",
    header = "Simulate a scenario or flows on a fabric, or weeks of a site's logs.",
    description = {
      "Example: weft simulate examples/scenarios/checkpoint.toml -o checkpoint.weft",
      "Example: echo 0 64 1MiB 0 | weft simulate --fabric fat-tree:radix=16 --flows -",
      "Example: weft simulate --campaign -o site",
      "",
      "Simulates a scenario's jobs on a fabric packet by packet, prints how each fared, and writes"
          + " a run for the other commands. Or gives the time that each of a list of flows takes.",
      "",
      "With --campaign, writes weeks of a synthetic site: job accounting, a log of congestion,"
          + " throttles and link errors, and the fabric. One application is an aggressor and one"
          + " link is bad, for events, exposure and predict to find."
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

  private static final List<Field<Truth>> PLANTED =
      List.of(
          Field.count("jobs", Truth::jobs),
          Field.count("queued", Truth::queued),
          Field.count("events", Truth::events),
          Field.plain("aggressor", row -> row.aggressor().name()),
          Field.plain("bad_link", Truth::badLink),
          Field.plain("servers", Truth::servers));

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SCENARIO.toml",
      arity = "0..1",
      description =
          "The fabric, the servers and the jobs; see docs/simulator.md. "
              + "With --campaign, an optional file of its settings; see docs/campaigns.md.")
  private @Nullable Path scenarioPath;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      order = 1,
      description = "The folder of the run or campaign. Without it, the outcomes are only printed.")
  private @Nullable Path run;

  @Option(names = "--force", order = 2, description = "Replace the run or campaign if it exists.")
  private boolean force;

  @Option(
      names = "--campaign",
      order = 15,
      description = "Write a synthetic site's job and event logs into the folder of -o.")
  private boolean campaign;

  @Option(
      names = "--days",
      paramLabel = "N",
      order = 16,
      description = "For a campaign: how long it lasts. Default: its file's, or 28.")
  private @Nullable Integer days;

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
      description =
          "For flows or a campaign: a spec such as fat-tree:radix=16,pods=16, or a fabric's files.")
  private @Nullable List<String> fabricNames;

  @Mixin private NetworkOptions network;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    refuseIf(days != null && !campaign, "--days is for a campaign; add --campaign");
    if (campaign) {
      simulateCampaign();
    } else if (scenarioPath != null && flowsPath == null && fabricNames == null) {
      refuseIf(network.changesHardware(), "set packets, buffers, lanes and delays in the scenario");
      simulateScenario(input.scenario(scenarioPath));
    } else if (scenarioPath == null && flowsPath != null && fabricNames != null) {
      refuseIf(run != null, "flows give no run; drop -o, and keep the output with --format csv");
      simulateFlows(fabricNames, flowsPath);
    } else {
      refuseIf(true, "give either a SCENARIO.toml, or both --fabric and --flows, or --campaign");
    }
  }

  private void simulateScenario(ScenarioFile file) {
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
      tell("wrote the synthetic run " + run);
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

  private void simulateCampaign() {
    refuseIf(
        flowsPath != null || network.changesHardware() || network.changesRouting(),
        "a campaign takes only --seed, --days and --fabric; drop the options for packets and flows");
    refuseIf(
        days != null && (days < 1 || days > Plan.MOST_DAYS), "--days takes 1 to " + Plan.MOST_DAYS);
    if (run == null) {
      throw new ParameterException(spec.commandLine(), "a campaign needs a folder; add -o DIR");
    }
    CampaignFile file =
        CampaignFile.read(
            scenarioPath, fabricNames == null ? null : OpenFabric.of(fabricNames, input::find));
    input.report(file.warnings());
    Plan plan = file.plan();
    plan = plan.with(network.seedOr(plan.seed()), days == null ? plan.days() : days);
    output.print(PLANTED, List.of(SiteFiles.write(plan, run, force)));
    tell("wrote the synthetic campaign " + run + "; what was planted is in its " + SiteFiles.TRUTH);
  }

  private void tell(String news) {
    spec.commandLine().getOut().flush();
    Remarks.tell(spec.commandLine().getErr(), news);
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
