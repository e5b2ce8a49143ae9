package weft.scaling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fit.Measurement;
import weft.fit.Series;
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

  /** The readings of one series while they are gathered. */
  private static final class Gathered {
    final List<Reading> readings = new ArrayList<>();

    void add(Reading reading) {
      Point first = readings.isEmpty() ? reading.point() : readings.get(0).point();
      if (!first.names().equals(reading.point().names())) {
        throw new WeftException(
            ("%s is measured at %s and at %s, which have different parameters; label all runs"
                    + " alike, or model them apart")
                .formatted(reading.name(), first, reading.point()));
      }
      readings.add(reading);
    }
  }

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
    return new Study(new Repetitions(data, selection, source -> true), selection, preferred, stated);
  }

  private Study(
      Repetitions repetitions,
      Selection selection,
      Set<String> preferred,
      Map<SeriesName, Reduce> stated) {
    this.selection = selection;
    Map<SeriesName, Gathered> gathered = gather(repetitions.all());
    List<SeriesName> names = selection.choose(gathered.keySet());
    Set<Point> points = new LinkedHashSet<>();
    for (SeriesName name : names) {
      Objects.requireNonNull(gathered.get(name)).readings.forEach(each -> points.add(each.point()));
    }
    parameters = Parameters.of(points, preferred);
    if (parameters.modelled().isEmpty()) {
      throw new WeftException("the measurements have no parameter; give one with --param");
    }
    Map<SeriesName, Measured> byName = new LinkedHashMap<>();
    Map<Point, List<Double>> coordinates = new HashMap<>();
    gathered.forEach(
        (name, each) ->
            byName.put(
                name,
                new Measured(
                    name,
                    reduceOf(each.readings, stated.get(name)),
                    repetitions.isSummed(name),
                    series(each.readings, coordinates))));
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

  private static Map<SeriesName, Gathered> gather(List<Repetition> repetitions) {
    Collection<Reading> examples = Repetitions.examples(repetitions).values();
    Map<SeriesName, Gathered> gathered = new LinkedHashMap<>();
    Function<Reading, Gathered> seriesOf =
        reading -> gathered.computeIfAbsent(reading.name(), name -> new Gathered());
    for (Repetition repetition : repetitions) {
      repetition.readings().forEach(each -> seriesOf.apply(each).add(each));
      repetition.zeros(examples).forEach(each -> seriesOf.apply(each).add(each));
    }
    return gathered;
  }

  private static @Nullable Reduce reduceOf(List<Reading> readings, @Nullable Reduce stated) {
    Reduce found = null;
    for (Reading reading : readings) {
      Reduce reduce = reading.reduce() == null ? stated : reading.reduce();
      if (reduce != null && found != null && reduce != found) {
        throw new WeftException(
            "%s is the %s over ranks in one input and the %s in another; choose one with --reduce"
                .formatted(reading.name(), found.label(), reduce.label()));
      }
      found = reduce == null ? found : reduce;
    }
    return found;
  }

  private Series series(List<Reading> readings, Map<Point, List<Double>> coordinates) {
    Set<String> own = readings.get(0).point().names();
    List<String> names = parameters.modelled().stream().filter(own::contains).toList();
    Map<Point, List<Double>> values = new LinkedHashMap<>();
    readings.forEach(
        each -> values.computeIfAbsent(each.point(), key -> new ArrayList<>()).add(each.value()));
    List<Measurement> measurements = new ArrayList<>();
    values.forEach(
        (point, repeated) ->
            measurements.add(
                new Measurement(
                    coordinates.computeIfAbsent(point, key -> key.coordinates(names)), repeated)));
    return new Series(names, measurements);
  }
}
