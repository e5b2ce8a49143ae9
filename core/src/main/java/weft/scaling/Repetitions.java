package weft.scaling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import weft.WeftException;
import weft.run.Dataset;
import weft.run.Manifest.SourceEntry;
import weft.units.Human;

/** The sound repetitions of a data set, each once, and warnings about the others. */
final class Repetitions {
  private static final int MAX_NAMED = 5;

  private final Selection selection;
  private final Map<SourceKey, Processes> processes;
  private final Map<SourceKey, List<Reading>> measured;
  private final ProfileReader profiles;
  private final List<Repetition> all = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /** Leaves out the sources that {@code wanted} refuses. */
  Repetitions(Dataset data, Selection selection, Predicate<SourceEntry> wanted) {
    this.selection = selection;
    processes = Processes.bySource(data);
    measured = MeasurementReader.bySource(data);
    List<Execution> executions =
        data.members().stream()
            .flatMap(run -> Execution.in(run, processes).stream())
            .filter(execution -> wanted.test(execution.main()))
            .toList();
    List<Execution> chosen = withoutCopies(complete(executions));
    profiles = new ProfileReader(data, selection, processes, chosen);
    chosen.forEach(execution -> read(execution).ifPresent(all::add));
    if (all.isEmpty() && warnings.isEmpty()) {
      throw new WeftException(
          "the input has no calls and no measurements; give recorded runs, I/O logs, profiles,"
              + " Extra-P's inputs or a CSV");
    }
    checkOptions();
  }

  List<Repetition> all() {
    return all;
  }

  List<String> warnings() {
    return warnings;
  }

  boolean isSummed(SeriesName name) {
    return profiles.isSummed(name.callpath());
  }

  /** The first reading of each series that came from a profile. */
  static Map<SeriesName, Reading> examples(List<Repetition> repetitions) {
    Map<SeriesName, Reading> examples = new LinkedHashMap<>();
    repetitions.stream()
        .filter(repetition -> repetition.job() != null)
        .flatMap(repetition -> repetition.readings().stream())
        .forEach(reading -> examples.putIfAbsent(reading.name(), reading));
    return examples;
  }

  /** The first few, and how many more there are. */
  static String some(List<?> items) {
    String first =
        items.stream().limit(MAX_NAMED).map(String::valueOf).collect(Collectors.joining(", "));
    return items.size() > MAX_NAMED
        ? first + " and " + Human.count(items.size() - MAX_NAMED) + " more"
        : first;
  }

  private Optional<Repetition> read(Execution execution) {
    List<Reading> readings = measured.get(execution.key(execution.main()));
    if (readings == null) {
      return profiles.read(execution);
    }
    Point labels = execution.labels(selection.labels());
    if (!labels.equals(Point.EMPTY)) {
      Map<Point, Point> labelled = new HashMap<>();
      readings.replaceAll(
          each -> {
            Point point = labelled.computeIfAbsent(each.point(), own -> own.with(labels));
            return new Reading(each.name(), point, each.value(), null);
          });
    }
    return Optional.of(new Repetition(execution.id(), null, readings));
  }

  private List<Execution> complete(List<Execution> executions) {
    List<Execution> complete = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (Execution execution : executions) {
      execution
          .fault(processes)
          .ifPresentOrElse(
              fault -> faults.add(execution.name() + " (" + fault + ")"),
              () -> complete.add(execution));
    }
    boolean keep =
        selection.incomplete() == Selection.Incomplete.KEEP
            || (selection.incomplete() == Selection.Incomplete.LAST_RESORT && complete.isEmpty());
    if (!faults.isEmpty()) {
      String message =
          keep
              ? "the numbers include %s: %s"
              : "left out %s: %s; --keep-incomplete takes such runs too";
      warnings.add(message.formatted(Human.count(faults.size(), "incomplete run"), some(faults)));
    }
    return keep ? executions : complete;
  }

  private List<Execution> withoutCopies(List<Execution> executions) {
    Map<String, Execution> byId = new LinkedHashMap<>();
    List<String> copies = new ArrayList<>();
    for (Execution execution : executions) {
      if (byId.putIfAbsent(execution.id(), execution) != null) {
        copies.add(execution.name());
      }
    }
    if (!copies.isEmpty()) {
      warnings.add("left out copies of other inputs: " + some(copies));
    }
    return List.copyOf(byId.values());
  }

  private void checkOptions() {
    boolean anyGiven = all.stream().anyMatch(each -> each.job() == null);
    if (anyGiven && (selection.reduce() != null || !selection.files().isEmpty())) {
      warnings.add("--reduce and --file do not apply to measurements, which are taken as they are");
    }
    if (!profiles.withoutFiles().isEmpty()) {
      warnings.add(
          "--file left out the calls from %s that name no files; strace names them with -y"
              .formatted(String.join(" and ", profiles.withoutFiles())));
    }
    boolean anyJob = all.stream().anyMatch(each -> each.job() != null);
    if (anyJob && !selection.files().isEmpty() && !profiles.foundCalls()) {
      warnings.add(
          "no call is on %s; 'weft tally --by file' lists the files"
              .formatted(String.join(" or ", selection.files())));
    }
  }
}
