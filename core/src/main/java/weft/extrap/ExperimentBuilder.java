package weft.extrap;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.extrap.Experiment.Result;
import weft.extrap.Experiment.SeriesKey;
import weft.fit.Advice;
import weft.fit.Measure;
import weft.fit.Measurement;
import weft.fit.Model;
import weft.fit.Modeler;
import weft.fit.Series;
import weft.source.Statistics;
import weft.source.StudyPoint;
import weft.source.StudySink;

/** Gathers what a reader finds, with no run in between, and models it. */
public final class ExperimentBuilder implements StudySink {
  private final String input;
  private final UnaryOperator<String> shown;
  private final Set<List<Double>> points = new LinkedHashSet<>();
  private final Set<String> callpaths = new LinkedHashSet<>();
  private final Set<String> metrics = new LinkedHashSet<>();
  private final Map<SeriesKey, Map<List<Double>, Cell>> series = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private List<String> given = List.of();
  private List<String> parameters = List.of();

  private static final class Cell {
    private final DoubleArrayList values = new DoubleArrayList();
    private @Nullable Statistics stored;

    Statistics statistics() {
      return stored != null ? stored : Statistics.of(values.toDoubleArray());
    }
  }

  /**
   * @param input its name, for messages
   * @param shown makes a name from the input safe to print
   */
  public ExperimentBuilder(String input, UnaryOperator<String> shown) {
    this.input = input;
    this.shown = shown;
  }

  @Override
  public void add(StudyPoint point, String callpath, String metric, double value) {
    cell(point, callpath, metric).values.add(value);
  }

  @Override
  public void add(StudyPoint point, String callpath, String metric, Statistics statistics) {
    cell(point, callpath, metric).stored = statistics;
  }

  @Override
  public void declareCallpath(String callpath) {
    callpaths.add(shown.apply(callpath));
  }

  @Override
  public void declareMetric(String metric) {
    metrics.add(shown.apply(metric));
  }

  @Override
  public void declarePoint(StudyPoint point) {
    points.add(coordinates(point));
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  private Cell cell(StudyPoint point, String callpath, String metric) {
    return series
        .computeIfAbsent(
            new SeriesKey(shown.apply(callpath), shown.apply(metric)), key -> new LinkedHashMap<>())
        .computeIfAbsent(coordinates(point), key -> new Cell());
  }

  private List<Double> coordinates(StudyPoint point) {
    if (given.isEmpty()) {
      given = point.names();
      parameters = given.stream().map(shown).toList();
    } else if (!given.equals(point.names())) {
      throw new WeftException(
          "%s has measurements with the parameters %s and with %s; give all the same ones"
              .formatted(input, given, point.names()));
    }
    return point.values();
  }

  /** Fits each series to the {@code measure} of its repetitions. */
  public Experiment model(Measure measure) {
    List<Map<List<Double>, Statistics>> measured =
        series.values().stream().map(ExperimentBuilder::statistics).toList();
    List<Series> study = measured.stream().map(each -> series(each, measure)).toList();
    List<Model> models = Modeler.basic().fitAll(study);
    Map<SeriesKey, Result> results = new LinkedHashMap<>();
    for (SeriesKey key : series.keySet()) {
      int index = results.size();
      results.put(key, new Result(key, measured.get(index), models.get(index)));
      callpaths.add(key.callpath());
      metrics.add(key.metric());
      points.addAll(measured.get(index).keySet());
    }
    study.stream()
        .limit(1)
        .flatMap(first -> Advice.of(first).stream())
        .forEach(advice -> warn(input + ": " + advice.reason()));
    return new Experiment(
        parameters,
        List.copyOf(points),
        List.copyOf(callpaths),
        List.copyOf(metrics),
        results,
        List.copyOf(warnings));
  }

  private static Map<List<Double>, Statistics> statistics(Map<List<Double>, Cell> cells) {
    Map<List<Double>, Statistics> statistics = new LinkedHashMap<>();
    cells.forEach((point, cell) -> statistics.put(point, cell.statistics()));
    return statistics;
  }

  private Series series(Map<List<Double>, Statistics> measured, Measure measure) {
    List<Measurement> measurements = new ArrayList<>();
    measured.forEach(
        (point, statistics) -> {
          double value =
              switch (measure) {
                case MEAN -> statistics.mean();
                case MEDIAN -> statistics.median();
                case MINIMUM -> statistics.minimum();
                case MAXIMUM -> statistics.maximum();
              };
          measurements.add(new Measurement(point, List.of(value)));
        });
    return new Series(parameters, measurements);
  }
}
