package weft.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.hosts.HostList;
import weft.replay.Change;
import weft.replay.Prediction;
import weft.replay.Replay;
import weft.run.Dataset;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.topology.OpenFabric;

@Command(
    name = "replay",
    header = "Predict a recorded job's run time on another fabric, placement or neighbour.",
    description = {
      "Example: weft replay examples/slow-rank/recorded.weft --fabric fat-tree:radix=8,rate=10Mb/s",
      "",
      "Runs the job's calls through the simulator, with their dependencies and compute times."
          + " Latency and bandwidth are calibrated from the run, and the error is that of"
          + " replaying it unchanged."
    })
final class ReplayCommand implements Runnable {
  private static final String RULES = "contiguous, random, own-leaves, spread or same-port";

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "RUN", arity = "1..*", description = "A traced run, or an OTF2 trace.")
  private List<Path> paths;

  @Option(
      names = "--fabric",
      paramLabel = "SPEC|FILE",
      order = 1,
      description = "The fabric to try: fat-tree:radix=16,rate=200Gb/s, or its files. Repeatable.")
  private @Nullable List<String> fabric;

  @Option(
      names = "--placement",
      paramLabel = "RULE|HOSTS",
      order = 2,
      description = RULES + ", or a list such as node[01-16].")
  private @Nullable String placement;

  @Option(
      names = "--ranks-per-node",
      paramLabel = "N",
      order = 3,
      description = "Default: as recorded, or 1 if the job ran on one host.")
  private @Nullable Integer ranksPerNode;

  @Option(
      names = "--with",
      paramLabel = "SCENARIO.toml",
      order = 4,
      description = "Run beside this scenario's jobs, on its fabric unless --fabric names another.")
  private @Nullable Path with;

  @Option(
      names = "--recorded-on",
      paramLabel = "SPEC|FILE",
      order = 5,
      description =
          "The fabric that it ran on. The share of the link rate that it got carries over.")
  private @Nullable List<String> recordedOn;

  @Option(
      names = "--job",
      paramLabel = "JOB",
      order = 6,
      description = "Of several in the run. Default: the one that spends most time in MPI.")
  private @Nullable String job;

  @Mixin private SeedOption seed;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (ranksPerNode != null && ranksPerNode < 1) {
      throw new ParameterException(spec.commandLine(), "--ranks-per-node: give 1 or more");
    }
    Placement place = placement == null ? null : placement(placement);
    Scenario neighbours = with == null ? null : input.scenario(with).scenario();
    long usualSeed = neighbours == null ? Change.NONE.seed() : neighbours.settings().seed();
    Change change = new Change(open(fabric), place, ranksPerNode, neighbours, seed.or(usualSeed));
    Fabric before = open(recordedOn);
    try (Dataset data = input.open(paths)) {
      Prediction prediction = Replay.of(data, job, before, change);
      prediction.warnings().forEach(text -> Remarks.warn(spec.commandLine().getErr(), text));
      ReplayOutput.print(prediction, output, spec.commandLine().getOut());
    }
  }

  private @Nullable Fabric open(@Nullable List<String> names) {
    if (names == null) {
      return null;
    }
    OpenFabric opened = OpenFabric.of(names);
    input.report(opened.warnings());
    return opened.fabric();
  }

  private Placement placement(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    return Arrays.stream(Placement.Rule.values())
        .filter(rule -> rule.label().equals(word))
        .<Placement>map(rule -> rule)
        .findFirst()
        .orElseGet(() -> hosts(text));
  }

  /** A lone word without a digit is more likely a misspelt rule than a host. */
  private Placement hosts(String text) {
    try {
      List<String> names = HostList.expand(text);
      if (names.size() > 1 || text.matches(".*\\d.*")) {
        return new Placement.Hosts(names);
      }
    } catch (IllegalArgumentException | WeftException e) {
      throw new ParameterException(spec.commandLine(), "--placement: " + e.getMessage(), e);
    }
    throw new ParameterException(
        spec.commandLine(), "--placement: choose " + RULES + ", or list hosts, as in node[01-16]");
  }
}
