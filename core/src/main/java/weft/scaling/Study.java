package weft.scaling;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import weft.WeftException;
import weft.run.Dataset;
import weft.table.Table;

/** The series of a scaling study: each call path and metric, at each point that was measured. */
public final class Study {
  private final Selection selection;
  private final Parameters parameters;
  private final List<Measured> all;
  private final List<Measured> chosen;
  private final List<Repetition.Job> jobs;
  private final List<String> warnings;

  /** Whether the data set has measurements, or jobs at more than one point. */
  public static boolean isIn(Dataset data) {
    try {
      return data.count(Table.MEASUREMENTS) > 0
          || (data.manifests().stream().mapToInt(run -> run.sources().size()).sum() > 1
              && of(data).all.stream().anyMatch(each -> each.series().measurements().size() > 1));
    } catch (WeftException noStudy) {
      return false;
    }
  }

  /**
   * All series of a data set.
   *
   * @throws WeftException if there are none, or if its runs have different parameters
   */
  public static Study of(Dataset data) {
    return of(data, Selection.ALL, Set.of(), Map.of());
  }

  /**
   * The chosen series of a data set.
   *
   * @param preferred the parameters to model by, where several change together
   * @param stated how the values of series of measurements were reduced, where that is known
   */
  public static Study of(
      Dataset data, Selection selection, Set<String> preferred, Map<SeriesName, Reduce> stated) {
    return new Study(
        new Repetitions(data, selection, source -> true), selection, preferred, stated);
  }

  private Study(
      Repetitions repetitions,
      Selection selection,
      Set<String> preferred,
      Map<SeriesName, Reduce> stated) {
    this.selection = selection;
    Map<SeriesName, Gathering> gathered = gather(repetitions.all(), stated);
    List<SeriesName> names = selection.choose(gathered.keySet());
    Set<Point> points = new LinkedHashSet<>();
    names.forEach(name -> points.addAll(Objects.requireNonNull(gathered.get(name)).points()));
    parameters = Parameters.of(points, preferred);
    if (parameters.modelled().isEmpty()) {
      throw new WeftException("the measurements have no parameter; give one with --param");
    }
    Map<SeriesName, Measured> byName = new LinkedHashMap<>();
    Map<Point, List<Double>> coordinates = new HashMap<>();
    gathered.forEach(
        (name, each) ->
            byName.put(name, each.finish(parameters, coordinates, repetitions.isSummed(name))));
    all = List.copyOf(byName.values());
    chosen = names.stream().map(name -> Objects.requireNonNull(byName.get(name))).toList();
    jobs = repetitions.all().stream().map(Repetition::job).filter(Objects::nonNull).toList();
    warnings = List.copyOf(repetitions.warnings());
  }

  public Parameters parameters() {
    return parameters;
  }

  /** The chosen series; at least one. */
  public List<Measured> series() {
    return chosen;
  }

  /** About runs that were left out, and options that had no effect. */
  public List<String> warnings() {
    return warnings;
  }

  /** Also those that the selection's call paths and metrics hide. */
  List<Measured> allSeries() {
    return all;
  }

  Selection selection() {
    return selection;
  }

  List<Repetition.Job> jobs() {
    return jobs;
  }

  private static Map<SeriesName, Gathering> gather(
      List<Repetition> repetitions, Map<SeriesName, Reduce> stated) {
    Collection<Reading> examples = Repetitions.examples(repetitions).values();
    Map<SeriesName, Gathering> gathered = new LinkedHashMap<>();
    Consumer<Reading> add =
        reading ->
            gathered
                .computeIfAbsent(reading.name(), name -> new Gathering(reading, stated.get(name)))
                .add(reading);
    for (Repetition repetition : repetitions) {
      repetition.readings().forEach(add);
      repetition.zeros(examples).forEach(add);
    }
    return gathered;
  }
}
