package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import weft.fit.Outlook.LogForecast;

/**
 * Predicts from a fit. If the formula fits well, that is its value. Otherwise the prediction starts
 * at the nearest measured point and follows the measured line of each parameter that differs; the
 * formula only says how the parameters combine.
 */
final class Forecast {
  /** The 95% point of the normal distribution. */
  private static final double DEVIATIONS = 1.645;

  private final Fit fit;
  private final Study study;
  private final Points points;

  private final Map<Integer, List<int[]>> linesByParameter = new ConcurrentHashMap<>();

  /** By the parameter and first point of a line. */
  private final Map<List<Integer>, Optional<Outlook>> outlooks = new ConcurrentHashMap<>();

  Forecast(Fit fit, Study study) {
    this.fit = fit;
    this.study = study;
    this.points = fit.sample.points;
  }

  Prediction at(List<Double> point) {
    return fit.doubt.isEmpty()
        ? fit.predict(point)
        : alongLines(point).orElseGet(() -> fit.predict(point));
  }

  private Optional<Prediction> alongLines(List<Double> point) {
    int start = points.nearest(point);
    double value = Math.log(points.y[start]);
    double variance = 0;
    double interplay = logFormula(point) - logFormula(points.point(start));
    for (int p = 0; p < points.x.length; p++) {
      double from = points.x[p][start];
      double to = point.get(p);
      if (from != to) {
        int[] line = lineNear(p, start);
        LogForecast there = along(p, line, to);
        value += there.value() - along(p, line, from).value();
        variance += there.margin() * there.margin();
        interplay -= logFormula(moved(line, p, to)) - logFormula(moved(line, p, from));
      }
    }
    value += Double.isFinite(interplay) ? interplay : 0;
    double margin = variance == 0 ? scatterMargin() : Math.sqrt(variance);
    return Double.isFinite(value + margin)
        ? Optional.of(
            new Prediction(Math.exp(value), Math.exp(value - margin), Math.exp(value + margin)))
        : Optional.empty();
  }

  private int[] lineNear(int parameter, int start) {
    List<Double> point = points.point(start);
    List<int[]> lines = linesByParameter.computeIfAbsent(parameter, points::lines);
    int wanted = Math.min(3, lines.stream().mapToInt(line -> line.length).max().orElse(0));
    return lines.stream()
        .filter(line -> line.length >= wanted)
        .min(
            Comparator.comparingDouble(
                line -> {
                  List<Double> level = new ArrayList<>(point);
                  level.set(parameter, points.x[parameter][line[0]]);
                  return points.distance(line[0], level);
                }))
        .orElseThrow();
  }

  /** Not finite where values or coordinates that are not positive leave no trend to follow. */
  private LogForecast along(int parameter, int[] line, double target) {
    double[] x = Points.select(points.x[parameter], line);
    double[] y = Points.select(points.y, line);
    int found = Arrays.binarySearch(x, target);
    int above = -found - 1;
    if (found >= 0) {
      return new LogForecast(Math.log(y[found]), scatterMargin());
    }
    if (x.length == 1) {
      return new LogForecast(Double.NaN, Double.NaN);
    }
    if (above == x.length) {
      return outlooks
          .computeIfAbsent(
              List.of(parameter, line[0]),
              key -> Track.of(fit.sample.line(parameter, line)).map(study::outlook))
          .map(outlook -> outlook.at(target))
          .orElse(new LogForecast(Double.NaN, Double.NaN));
    }
    int near = Math.max(0, above - 1);
    double change = Trend.slope(x, y, near + 1) * Math.log(target / x[near]);
    // Below the first point, the slope may end at once or go on.
    return above == 0
        ? new LogForecast(Math.log(y[0]) + 0.75 * change, scatterMargin() + Math.abs(change))
        : new LogForecast(Math.log(y[near]) + change, scatterMargin());
  }

  private double scatterMargin() {
    return DEVIATIONS * Math.log1p(fit.posterior.best().scatter());
  }

  private List<Double> moved(int[] line, int parameter, double coordinate) {
    List<Double> point = points.point(line[0]);
    point.set(parameter, coordinate);
    return point;
  }

  private double logFormula(List<Double> point) {
    return Math.log(fit.formula.at(point));
  }
}
