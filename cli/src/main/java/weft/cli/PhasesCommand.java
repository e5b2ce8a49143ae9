package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.phases.Phase;
import weft.phases.Phases;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.traffic.Vantage;

@Command(
    name = "phases",
    header = "Find when the pattern of communication changes, and name each pattern.",
    description = {
      "Example: weft phases job.weft",
      "",
      "Lists the stretches of time over which the traffic matrix keeps its shape, and names their"
          + " patterns. A phase that comes back is listed once, with its totals."
    })
final class PhasesCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(names = "--each", order = 1, description = "Give each occurrence a row of its own.")
  private boolean each;

  @Mixin private RangeOptions range;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths)) {
      List<Phase> phases = Phases.of(data, range.range(data));
      if (Phases.restOnTotals(data)) {
        Remarks.warn(
            spec.commandLine().getErr(),
            "some traffic is stored as totals with no exact time; phases that share a total's"
                + " stretch show as one, named after the heaviest");
      }
      Vantage.of(data).ifPresent(this::warnOfOneHost);
      long originNs = data.span().map(TimeRange::startNs).orElse(0L);
      boolean withJob = phases.stream().anyMatch(phase -> phase.job() != null);
      output.print(fields(originNs, withJob), each ? unfolded(phases) : phases);
    }
  }

  private void warnOfOneHost(String address) {
    Remarks.warn(
        spec.commandLine().getErr(),
        "all MPI traffic is to or from %s, so patterns are named from that host's pairs alone;"
                .formatted(address)
            + " add the other hosts' captures to be sure");
  }

  private static List<Phase> unfolded(List<Phase> phases) {
    return phases.stream()
        .flatMap(phase -> phase.occurrences().stream().map(phase::only))
        .sorted(Comparator.comparingLong(phase -> phase.range().startNs()))
        .toList();
  }

  private static List<Field<Phase>> fields(long originNs, boolean withJob) {
    List<Field<Phase>> fields = new ArrayList<>();
    fields.add(Field.plain("phase", Phase::number));
    fields.add(Field.duration("start_s", phase -> phase.range().startNs() - originNs));
    fields.add(Field.duration("end_s", phase -> phase.range().endNs() - originNs));
    fields.add(Field.plain("pattern", phase -> phase.pattern().label()));
    fields.add(Field.plain("shape", Phase::shape));
    fields.add(Field.count("messages", Phase::messages));
    fields.add(Field.bytes("bytes", Phase::bytes));
    fields.add(Field.count("repeats", Phase::repeats));
    fields.add(Field.plain("detail", Phase::detail));
    if (withJob) {
      fields.add(Field.plain("job", Phase::job));
    }
    return fields;
  }
}
