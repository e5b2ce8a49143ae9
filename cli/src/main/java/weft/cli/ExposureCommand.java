package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.WeftException;
import weft.exposure.Cost;
import weft.exposure.Exposure;
import weft.exposure.Layout;
import weft.exposure.Limits;
import weft.exposure.Standing;
import weft.exposure.Trait;
import weft.exposure.Who;
import weft.run.Dataset;
import weft.table.EventType;
import weft.table.Table;

@Command(
    name = "exposure",
    header = "Show which jobs meet congestion or go with it, and what it costs them.",
    description = {
      "Example: weft exposure opensm.log sacct.txt ibnetdiscover.txt --by app",
      "",
      "A job meets the events that happen while it runs: on its hosts, along its routes, or with no"
          + " place. meets compares what a group met with what its node hours explain. goes_with"
          + " compares the events anywhere in the machine that come with one of its node hours with"
          + " those of an average one: an aggressor has a high value, and its victims do not. For"
          + " both, 1 is ordinary. The likeliest aggressor comes first. Intervals are 95%%."
    })
final class ExposureCommand implements Runnable {
  enum By {
    APP,
    USER,
    SIZE,
    PLACEMENT,
    JOB
  }

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Logs, job accounting and, if you have it, the fabric; or a run of them.")
  private List<Path> paths;

  @Option(
      names = "--by",
      paramLabel = "app|user|size|placement|job",
      order = 1,
      description = "placement is the spread over leaves or cabinets. Default: app.")
  private @Nullable By by;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      split = ",",
      order = 2,
      converter = EventsCommand.Type.class,
      description = "Such as link-down or link-error. Default: congestion,throttle.")
  private @Nullable Set<EventType> types;

  @Option(
      names = "--cost",
      order = 3,
      description =
          "Instead compare the run times of like jobs (same application and size) that met"
              + " events and that did not. This is association, not cause.")
  private boolean cost;

  @Mixin private FormatOption output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (cost && by != null && by != By.APP) {
      throw new ParameterException(spec.commandLine(), "--cost is by application; drop --by");
    }
    Exposure exposure;
    try (Dataset data = input.open(paths, logs)) {
      exposure = join(data);
    }
    if (cost) {
      printCost(exposure);
    } else if (by == By.JOB) {
      output.stream(
          ExposureFields.ofJobs(exposure),
          print -> IntStream.range(0, exposure.jobs().size()).boxed().forEach(print));
    } else {
      printWho(by == null ? Trait.APP : Trait.valueOf(by.name()), exposure);
    }
  }

  private Exposure join(Dataset data) {
    Layout layout = by == By.JOB ? Layout.of(data) : Layout.whileLogged(data);
    if (layout.schedule().jobs().isEmpty()) {
      throw new WeftException(
          "the input has no job that started; add accounting, such as the output of sacct -P");
    }
    if (data.count(Table.EVENTS) == 0) {
      throw new WeftException("the input has no events; add a log, such as opensm.log");
    }
    Exposure exposure = Exposure.of(data, layout, types == null ? Exposure.CONGESTION : types);
    if (exposure.census().events() == 0) {
      List<String> present = data.list(String.class, "SELECT DISTINCT type FROM events ORDER BY 1");
      warn(
          "the input has no %s events; --type chooses among %s"
              .formatted(Limits.typesOf(exposure), String.join(", ", present)));
    }
    Limits.of(exposure).forEach(this::warn);
    return exposure;
  }

  private void printWho(Trait trait, Exposure exposure) {
    List<Standing> standings = Who.by(trait, exposure);
    if (standings.isEmpty()) {
      warn(
          trait == Trait.PLACEMENT
              ? "placements need the jobs' hosts, and either the fabric or Cray or HPE host names"
              : "the accounting names no job's " + trait.label() + "; try another --by");
    }
    output.print(ExposureFields.ofStandings(trait, output.format()), standings);
  }

  private void printCost(Exposure exposure) {
    List<Cost> costs = Cost.of(exposure);
    output.print(ExposureFields.ofCosts(output.format()), costs);
    spec.commandLine().getOut().flush();
    if (costs.isEmpty()) {
      warn(
          ("nothing to compare: among completed jobs of one application and size, %d must have met"
                  + " events and %<d not")
              .formatted(Cost.MIN_JOBS));
    } else {
      spec.commandLine().getErr().println(Cost.CAVEAT);
    }
  }

  private void warn(String warning) {
    Remarks.warn(spec.commandLine().getErr(), warning);
  }
}
