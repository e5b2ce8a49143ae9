package weft.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.draft.Draft;
import weft.draft.Drafter;
import weft.draft.SiteFabric;
import weft.hosts.HostList;
import weft.run.Dataset;
import weft.run.Inputs;
import weft.source.LogHints;

@Command(
    name = "scenario",
    header = "Draft a scenario from the jobs that ran at one moment.",
    modelTransformer = ScenarioCommand.MomentRequired.class,
    description = {
      "Example: weft scenario site --at '2025-03-20 14:00' --servers 'node[424-431]' -o moment.toml",
      "",
      "Drafts a scenario for simulate, interference and advise from the fabric and the jobs that"
          + " ran at one moment, on their real hosts. I/O rates come from Lustre's job_stats, if"
          + " given. Each assumption is marked in a comment. To try it, 'weft simulate --campaign"
          + " -o site' writes a synthetic site."
    })
final class ScenarioCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Job accounting, the fabric and perhaps job_stats; or their run.")
  private List<Path> paths;

  @Option(
      names = "--servers",
      paramLabel = "HOSTLIST",
      required = true,
      order = 2,
      description = "The hosts that serve storage, as in oss[01-08].")
  private String servers;

  @Option(
      names = "--largest",
      paramLabel = "N",
      order = 3,
      description = "Keep only the N largest jobs, for quicker studies. Default: up to 333.")
  private int largest = Drafter.MOST_JOBS;

  @Option(
      names = "--fabric",
      paramLabel = "SPEC|FILE",
      order = 4,
      description = "Use this fabric, and not the input's. Repeat it for several files.")
  private @Nullable List<String> fabricNames;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.toml",
      order = 10,
      description = "Where to write the draft. Default: standard output.")
  private @Nullable Path file;

  @Option(names = "--force", order = 11, description = "Replace the file if it exists.")
  private boolean force;

  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (largest < 1) {
      throw new ParameterException(spec.commandLine(), "--largest takes 1 or more");
    }
    List<String> serverNames = serverNames();
    LogHints hints = logs.hints();
    if (file != null && Files.exists(file) && !force) {
      throw new WeftException(file + " exists; choose another name, or add --force");
    }
    Instant at = Objects.requireNonNull(hints.at());
    Inputs inputs = input.findToRead(paths, hints);
    Draft draft;
    try (Dataset data = Dataset.open(inputs)) {
      input.report(data.warnings());
      SiteFabric fabric =
          fabricNames == null ? SiteFabric.among(inputs, data) : SiteFabric.named(fabricNames);
      long timeNs = at.getEpochSecond() * 1_000_000_000L + at.getNano();
      draft = Drafter.draft(data, fabric, timeNs, serverNames, largest);
      input.report(draft.warnings().stream().filter(w -> !data.warnings().contains(w)).toList());
    }
    if (file == null) {
      spec.commandLine().getOut().print(draft.toml());
    } else {
      draft.write(file);
      Remarks.tell(
          spec.commandLine().getErr(), "wrote " + file + "; check what it marks 'assumed'");
    }
  }

  private List<String> serverNames() {
    try {
      List<String> names = HostList.expand(servers);
      if (names.isEmpty()) {
        throw new IllegalArgumentException("the list is empty; name hosts, as in oss[01-08]");
      }
      return names;
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--servers: " + e.getMessage(), e);
    }
  }

  /** The {@code --at} of {@link LogOptions} is this command's main option. */
  static final class MomentRequired implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      OptionSpec at = command.findOption("--at");
      command.remove(at);
      return command.addOption(
          at.toBuilder()
              .required(true)
              .order(1)
              .description("The moment, such as '2025-06-17 14:00'; in --timezone, or UTC.")
              .build());
    }
  }
}
