package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weft.cli.output.Format;
import weft.faults.Counts;
import weft.faults.Episodes;
import weft.faults.Events;
import weft.faults.Flapping;
import weft.faults.Gaps;
import weft.faults.Key;
import weft.faults.LostLinks;
import weft.faults.Place;
import weft.faults.Precedence;
import weft.run.Dataset;
import weft.source.Detail;
import weft.table.EventType;
import weft.table.Table;
import weft.units.Human;

@Command(
    name = "events",
    header = "Count a fabric's errors, and find the links that fail.",
    description = {
      "Example: weft events opensm.log ibqueryerrors.txt ibnetdiscover.txt --by link",
      "",
      "Reads logs and counter snapshots. Fabric files beside them give names and peers. count is"
          + " lines plus the increases of counters. An episode is a burst of one type on one node.",
      "",
      "The worst row comes first: a fault counter stuck at its maximum, then the most link faults"
          + " (link-down, link-error, link-recovery, lane-degrade), then other faults, then the"
          + " rest, such as congestion. 'weft report' draws all of this, and what it did to jobs."
    })
final class EventsCommand implements Runnable {
  private enum Show {
    COUNTS,
    GAPS,
    PRECEDENCE,
    FLAPPING,
    LOST
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--by",
      paramLabel = "KEY",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      order = 1,
      description =
          "Count by type (the default), node, port, link, cabinet, switch or day (UTC), or by"
              + " several: node,type.")
  private List<Key> keys = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "T",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      order = 2,
      converter = Type.class,
      description =
          "Only these types: link-down, link-up, link-error, link-recovery, lane-degrade, discard,"
              + " congestion, throttle, node-down, node-up, hardware, other.")
  private List<EventType> types = new ArrayList<>();

  @Option(
      names = "--merge",
      paramLabel = "TIME",
      order = 3,
      converter = Converters.Nanoseconds.class,
      description = "A longer silence ends an episode: 60s, 1h, 1d. Default: 300s.")
  private long mergeNs = Episodes.DEFAULT_MERGE_NS;

  @Option(
      names = "--show",
      paramLabel = "WHAT",
      order = 4,
      description = {
        "counts (the default), or instead:",
        "gaps: time between episodes, with a Weibull fit",
        "precedence: which types precede which",
        "flapping: links that keep going down",
        "lost: links that the latest fabric lacks"
      })
  private Show show = Show.COUNTS;

  @Option(
      names = "--within",
      paramLabel = "TIME",
      order = 5,
      converter = Converters.Nanoseconds.class,
      description = "For precedence: how soon one type must follow another. Default: 10min.")
  private @Nullable Long withinNs;

  @Mixin private PeriodOptions period;
  @Mixin private FormatOption output;
  @Mixin private LogOptions logs;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    if (!keys.isEmpty() && show != Show.COUNTS) {
      throw new ParameterException(spec.commandLine(), "--by goes only with --show counts");
    }
    if (withinNs != null && show != Show.PRECEDENCE) {
      throw new ParameterException(spec.commandLine(), "--within needs --show precedence");
    }
    period.check(logs);
    try (Dataset data = input.open(paths, logs, Detail.WIRINGS)) {
      Events events = Events.in(data, types, period.range(data, logs), mergeNs);
      if (show != Show.LOST && events.span().isEmpty()) {
        warn(
            data.count(Table.EVENTS) == 0
                ? "this input has no events; give logs or counter snapshots"
                : "no event is of that type or time; without --type, --from and --to all are shown");
      }
      switch (show) {
        case COUNTS -> printCounts(events);
        case GAPS -> output.print(EventFields.gaps(), Gaps.of(events));
        case PRECEDENCE ->
            output.print(
                EventFields.precedence(),
                Precedence.of(
                    events, Objects.requireNonNullElse(withinNs, Precedence.DEFAULT_WINDOW_NS)));
        case FLAPPING -> output.print(EventFields.flapping(), Flapping.of(events));
        case LOST -> output.print(EventFields.lost(), LostLinks.in(data));
      }
    }
  }

  private void printCounts(Events events) {
    List<Key> by = keys.isEmpty() ? List.of(Key.TYPE) : keys;
    List<Place> lost = LostLinks.in(events.data());
    if (!lost.isEmpty()) {
      warn(
          "the latest fabric lacks %s of an earlier one, such as %s; --show lost lists them"
              .formatted(Human.count(lost.size(), "link"), lost.get(0).link()));
    }
    output.stream(
        EventFields.counts(by, output.format() == Format.TABLE),
        print -> Counts.forEach(events, by, print));
  }

  private void warn(String warning) {
    Remarks.warn(spec.commandLine().getErr(), warning);
  }

  static final class Type implements ITypeConverter<EventType> {
    @Override
    public EventType convert(String text) {
      String all =
          Arrays.stream(EventType.values()).map(EventType::label).collect(Collectors.joining(", "));
      return EventType.named(text)
          .orElseThrow(
              () -> new TypeConversionException("no type '" + text + "'; there are " + all));
    }
  }
}
