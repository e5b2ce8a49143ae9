package weft.scaling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.units.Human;

/** What a file of JSON Lines holds, and so which lines must follow to add repetitions to it. */
final class Ledger {
  private final String file;
  private final String options;
  private final Map<String, Entry> runs = new LinkedHashMap<>();
  private final Map<SeriesName, Reading> examples = new LinkedHashMap<>();
  private final Map<SeriesName, Set<Point>> pointsOf = new LinkedHashMap<>();
  private final Map<SeriesName, SeriesName> names = new HashMap<>();
  private final Map<Point, Point> points = new LinkedHashMap<>();

  /** The lines of one repetition. */
  private static final class Entry {
    final List<Reading> readings = new ArrayList<>();
    ProfileLine.@Nullable Opening opening;
  }

  /**
   * @param file for messages
   * @param options those of the repetitions that will be added
   */
  Ledger(String file, String options) {
    this.file = file;
    this.options = options;
  }

  /** Notes a line that the file has. */
  void note(ProfileLine line) {
    Reading given = line.reading();
    Point point = points.computeIfAbsent(given.point(), this::checked);
    SeriesName name = names.computeIfAbsent(given.name(), same -> same);
    Reading reading = new Reading(name, point, given.value(), given.reduce());
    pointsOf.computeIfAbsent(name, key -> new HashSet<>()).add(point);
    if (reading.reduce() != null) {
      examples.putIfAbsent(name, reading);
    }
    if (line.run().isEmpty()) {
      return;
    }
    Entry entry = runs.computeIfAbsent(line.run(), key -> new Entry());
    entry.readings.add(reading);
    ProfileLine.Opening opening = line.opening();
    if (opening != null) {
      checkOptions(opening.options());
      entry.opening = opening;
    }
  }

  /**
   * Gives the lines that the file lacks: those of new repetitions, the rest of one that was cut
   * off, and zeros for the calls that a job, old or new, never made.
   *
   * @return how many of the repetitions were not wholly there
   */
  int add(List<Repetition> repetitions, Consumer<ProfileLine> out) {
    Consumer<ProfileLine> write = ((Consumer<ProfileLine>) this::note).andThen(out);
    int added = 0;
    for (Repetition repetition : repetitions) {
      List<Reading> missing = missing(repetition);
      Repetition.Job job = repetition.job();
      ProfileLine.Opening opening =
          new ProfileLine.Opening(
              repetition.readings().size(), job == null ? Set.of() : job.captures(), options);
      for (int i = 0; i < missing.size(); i++) {
        write.accept(new ProfileLine(missing.get(i), repetition.id(), i == 0 ? opening : null));
      }
      added += missing.isEmpty() ? 0 : 1;
    }
    for (Map.Entry<String, Entry> run : runs.entrySet()) {
      zeros(run.getKey(), run.getValue())
          .forEach(zero -> write.accept(new ProfileLine(zero, run.getKey(), null)));
    }
    return added;
  }

  /** What is left for the user to put right. */
  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    List<Point> cut =
        runs.values().stream()
            .filter(each -> each.opening != null && each.readings.size() < each.opening.lines())
            .map(each -> each.readings.get(0).point())
            .toList();
    if (!cut.isEmpty()) {
      warnings.add(
          "%s lacks lines of the run at %s; append that run again"
              .formatted(file, Repetitions.some(cut)));
    }
    List<Map.Entry<SeriesName, Set<Point>>> gaps =
        pointsOf.entrySet().stream().filter(e -> e.getValue().size() < points.size()).toList();
    if (!gaps.isEmpty()) {
      Set<Point> has = gaps.get(0).getValue();
      warnings.add(
          ("Extra-P will refuse %s while points are missing from %s series, such as %s from %s;"
                  + " measure every point in the same way, or use 'weft model'")
              .formatted(
                  file,
                  Human.count(gaps.size()),
                  points.keySet().stream().filter(each -> !has.contains(each)).findFirst().get(),
                  gaps.get(0).getKey()));
    }
    return warnings;
  }

  /** A job counts once even if it is given other labels, so its point is the one in the file. */
  private List<Reading> missing(Repetition repetition) {
    Entry entry = runs.get(repetition.id());
    if (entry == null) {
      return repetition.readings();
    }
    Map<SeriesName, Integer> present = new HashMap<>();
    entry.readings.forEach(each -> present.merge(each.name(), 1, Integer::sum));
    Point point = entry.readings.get(0).point();
    List<Reading> missing = new ArrayList<>();
    for (Reading each : repetition.readings()) {
      if (present.merge(each.name(), -1, Integer::sum) < 0) {
        missing.add(
            repetition.job() == null
                ? each
                : new Reading(each.name(), point, each.value(), each.reduce()));
      }
    }
    return missing;
  }

  /** A run that was cut off gets none, since what it lacks is not known to be zero. */
  private List<Reading> zeros(String id, Entry entry) {
    ProfileLine.Opening opening = entry.opening;
    if (opening == null || entry.readings.size() < opening.lines()) {
      return List.of();
    }
    Repetition.Job job = new Repetition.Job(entry.readings.get(0).point(), opening.captures(), 0);
    return new Repetition(id, job, entry.readings).zeros(examples.values());
  }

  private Point checked(Point point) {
    Point first = points.keySet().stream().findFirst().orElse(point);
    if (!first.names().equals(point.names())) {
      throw new WeftException(
          ("%s would hold both %s and %s, and Extra-P needs the same parameters throughout; add"
                  + " what is missing with --param, or use another file")
              .formatted(file, first, point));
    }
    return point;
  }

  private void checkOptions(String earlier) {
    if (!earlier.equals(options)) {
      throw new WeftException(
          "%s was written with %s, not with %s; give the same options, or use another file"
              .formatted(file, describe(earlier), describe(options)));
    }
  }

  private static String describe(String options) {
    return options.isEmpty() ? "the default options" : "'" + options + "'";
  }
}
