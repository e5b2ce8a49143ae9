package weft.cli;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.advise.Advice;
import weft.advise.AdvisedScenario;
import weft.advise.Advisor;
import weft.advise.Choice;
import weft.advise.Kind;
import weft.advise.RateAdvice;
import weft.cli.output.Progress;
import weft.hosts.HostList;
import weft.replay.PacedWriters;
import weft.run.Dataset;
import weft.run.RunFolder;
import weft.scenario.Scenario;
import weft.simulate.ScenarioFile;
import weft.simulate.SimulatedRun;
import weft.table.RemedyRow;

@Command(
    name = "advise",
    header = "Rank remedies for I/O interference, and say how to apply them.",
    description = {
      "Example: weft advise examples/scenarios/checkpoint.toml --only no-recabling",
      "",
      "Simulates job placement, server placement, throttling and a separate lane for I/O, alone and"
          + " combined. Ranks them by what the MPI jobs gain, and says how to apply each. For a"
          + " recorded run, it gives a rate for 'weft throttle' of the programs that wrote beside the job."
    })
final class AdviseCommand implements Runnable {
  private static final int MOST_SEEDS = 1000;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SCENARIO.toml|RUN",
      arity = "1..*",
      description =
          "A scenario (see docs/simulator.md), or runs of a job and of writers beside it.")
  private List<Path> paths;

  @Option(
      names = "--max-io-loss",
      paramLabel = "SHARE",
      order = 1,
      description = "The I/O throughput that may be given up, as 18%% or 0.18. Default: 18%%.")
  private String maxIoLoss = "18%";

  @Option(
      names = "--only",
      paramLabel = "REMEDY",
      split = ",",
      order = 2,
      description =
          "Of job-placement, throttling, lane and server-placement; no-recabling is all but the last.")
  private @Nullable List<String> only;

  @Option(
      names = "--hosts",
      paramLabel = "LIST",
      order = 3,
      description = "The compute hosts that advice may use, as in node[001-264]. Default: all.")
  private @Nullable String hosts;

  @Option(
      names = "--job",
      paramLabel = "JOB",
      order = 4,
      description = "Of several in a run. Default: the one that spends most time in MPI.")
  private @Nullable String job;

  @Mixin private SeedOption seed;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      order = 11,
      description =
          "How many seeds the ranking is measured on, after the search's two. Default: 6.")
  private int seeds = 6;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "RUN",
      order = 20,
      description = "Write the scenario's run with the remedies in it, for weft report.")
  private @Nullable Path run;

  @Option(names = "--force", order = 21, description = "Replace the outputs if they exist.")
  private boolean force;

  @Option(
      names = "--write-scenario",
      paramLabel = "FILE.toml",
      order = 22,
      description = "Write the first choice as a scenario, to test it with weft simulate.")
  private @Nullable Path advisedPath;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    double limit = option("--max-io-loss", this::limit);
    Set<Kind> kinds = option("--only", this::kinds);
    Path first = paths.get(0);
    if (paths.size() > 1 || Files.isDirectory(first) || first.toString().endsWith(".otf2")) {
      adviseRun(limit, kinds);
    } else {
      adviseScenario(first, limit, kinds);
    }
  }

  private void adviseRun(double limit, Set<Kind> kinds) {
    refuse("a scenario", "--hosts", "--seed", "--seeds", "--output", "--write-scenario");
    if (!kinds.contains(Kind.THROTTLING)) {
      throw new ParameterException(
          spec.commandLine(),
          "--only: the remedy for a run is throttling; try placements with 'weft replay'");
    }
    try (Dataset data = input.open(paths)) {
      PacedWriters writers = new PacedWriters(data, job);
      RateAdvice advice = RateAdvice.of(writers, limit);
      writers.warnings().forEach(text -> Remarks.warn(spec.commandLine().getErr(), text));
      new RateAdviceOutput(writers, advice).print(output, spec.commandLine().getOut());
      if (!writers.isHarmful()) {
        tell("nothing is advised: the job would be about as fast with the writers silent");
      } else if (advice.first().isEmpty()) {
        tell(
            "nothing is advised: no rate helps within an I/O loss of "
                + AdviceOutput.percent(limit));
      }
    }
  }

  private void refuse(String input, String... options) {
    for (String option : options) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(spec.commandLine(), option + " is for " + input + " only");
      }
    }
  }

  private void adviseScenario(Path scenarioPath, double limit, Set<Kind> kinds) {
    refuse("a run", "--job");
    if (seeds < 2 || seeds > MOST_SEEDS) {
      throw new ParameterException(
          spec.commandLine(), "--seeds: choose 2 to 1,000; one seed cannot tell gain from noise");
    }
    ScenarioFile file = input.scenario(scenarioPath);
    Scenario scenario = seed.over(file.scenario());
    Advisor advisor = new Advisor(limit, kinds, seeds, option("--hosts", () -> pool(scenario)));
    if (run != null) {
      RunFolder.checkWritable(run, force);
    }
    if (advisedPath != null && Files.exists(advisedPath) && !force) {
      throw new WeftException(advisedPath + " exists; choose another name, or add --force");
    }
    Advice advice;
    try (Progress progress = new Progress("advising", spec.commandLine().getErr())) {
      advice = advisor.advise(scenario, progress::showShare);
    }
    AdviceOutput result = new AdviceOutput(advice, limit);
    result.print(output, spec.commandLine().getOut());
    result.remarks().forEach(this::tell);
    if (advisedPath != null && advice.first().isPresent()) {
      AdvisedScenario.write(scenarioPath, advice.first().get().gain().plan(), advisedPath);
      tell("wrote the first choice as " + advisedPath);
    }
    if (run != null) {
      List<RemedyRow> rows = advice.choices().stream().map(Choice::row).toList();
      try (Progress progress = new Progress("simulating", spec.commandLine().getErr())) {
        SimulatedRun.write(file.with(scenario), run, force, rows, progress::showShare);
      }
      tell("wrote the synthetic run " + run);
    }
  }

  private double limit() {
    String text = maxIoLoss.strip();
    if (text.matches("(\\d+\\.?\\d*|\\.\\d+) ?%?")) {
      BigDecimal number = new BigDecimal(text.replace("%", "").strip());
      double share = number.movePointLeft(text.endsWith("%") ? 2 : 0).doubleValue();
      if (share <= 1) {
        return share;
      }
    }
    throw new IllegalArgumentException("'" + text + "' is not a share; write 18% or 0.18");
  }

  private Set<Kind> kinds() {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    (only == null ? List.of("all") : only).forEach(word -> kinds.addAll(Kind.named(word)));
    return kinds;
  }

  private Set<String> pool(Scenario scenario) {
    Set<String> pool = new HashSet<>();
    if (hosts != null) {
      HostList.expand(hosts).forEach(name -> pool.add(scenario.fabric().terminal(name).host()));
      if (pool.isEmpty()) {
        throw new IllegalArgumentException("the list is empty; name hosts, as in node[01-16]");
      }
    }
    return pool;
  }

  private <T> T option(String name, Supplier<T> value) {
    try {
      return value.get();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), name + ": " + e.getMessage(), e);
    }
  }

  private void tell(String remark) {
    Remarks.tell(spec.commandLine().getErr(), remark);
  }
}
