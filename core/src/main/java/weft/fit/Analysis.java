package weft.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One series under the default method. The search sees only the parameters that vary on their own,
 * and values that are not all negative; this class translates there and back.
 */
final class Analysis {
  private final Points measured;
  private final double sign;

  /** The indices of the parameters that the search sees. */
  private final List<Integer> free = new ArrayList<>();

  private final List<Fit> segments;

  /** For each parameter that always changes with an earlier one, the analysis that credits it. */
  private final List<Analysis> rivals = new ArrayList<>();

  Analysis(Series series) {
    this(series, Points.of(series, Measure.MEAN), List.of());
    for (int parameter : measured.varying()) {
      if (!free.contains(parameter)) {
        rivals.add(new Analysis(series, measured, List.of(parameter)));
      }
    }
  }

  private Analysis(Series series, Points measured, List<Integer> preferred) {
    this.measured = measured;
    this.sign = Points.max(measured.y) <= 0 && Points.min(measured.y) < 0 ? -1 : 1;
    free.addAll(preferred);
    for (int parameter : measured.varying()) {
      if (free.stream().noneMatch(p -> p == parameter || measured.tied(p, parameter))) {
        free.add(parameter);
      }
    }
    if (free.isEmpty() && measured.x.length > 0) {
      free.add(0);
    }
    boolean unchanged = sign > 0 && preferred.isEmpty() && free.size() == measured.x.length;
    this.segments = ChangePoints.split(new Fit(Sample.of(unchanged ? series : reduced(series))));
  }

  private Series reduced(Series series) {
    List<Measurement> measurements = new ArrayList<>();
    for (Measurement measurement : series.measurements()) {
      List<Double> values = measurement.values().stream().map(value -> sign * value).toList();
      measurements.add(new Measurement(reduced(measurement.point()), values));
    }
    return new Series(reduced(series.parameters()), measurements);
  }

  private <T> List<T> reduced(List<T> byParameter) {
    return free.stream().map(byParameter::get).toList();
  }

  /** What others can learn from. Exact counts say nothing about how measured times go on. */
  Stream<Sample> lesson() {
    return Stream.of(last()).filter(fit -> !fit.exact).map(fit -> fit.sample);
  }

  Model model(Study study) {
    List<Segment> parts =
        segments.stream().skip(segments.size() > 1 ? 0 : 1).map(this::of).toList();
    Optional<String> doubt =
        rivals.isEmpty()
            ? last().doubt
            : Optional.of(String.join("; ", Advice.tiedParameters(measured)));
    Formula formula = formula(last());
    List<Formula> formulas = segments.stream().map(this::formula).toList();
    double[] fitted = new double[measured.size()];
    for (int i = 0; i < fitted.length; i++) {
      List<Double> point = measured.point(i);
      fitted[i] = formulas.get(segmentAt(point)).at(point);
    }
    Scores scores = Errors.of(fitted, measured.y, Errors.factorCount(formula));
    Function<List<Double>, Prediction> predictor = predictor(study);
    for (Analysis rival : rivals) {
      predictor = allowingFor(predictor, rival.predictor(study));
    }
    return new Model(formula, parts, doubt, scores, predictor);
  }

  private Fit last() {
    return segments.get(segments.size() - 1);
  }

  private Segment of(Fit fit) {
    double[] x = fit.sample.points.x[0];
    return new Segment(fit.sample.points.parameters.get(0), x[0], x[x.length - 1], formula(fit));
  }

  private Formula formula(Fit fit) {
    List<Term> terms =
        fit.formula.terms().stream()
            .map(term -> new Term(sign * term.coefficient(), term.factors()))
            .toList();
    return new Formula(measured.parameters, sign * fit.formula.constant() + 0.0, terms);
  }

  /** The last segment that starts at or before the point. */
  private int segmentAt(List<Double> point) {
    int index = segments.size() - 1;
    while (index > 0 && point.get(free.get(0)) < of(segments.get(index)).from()) {
      index--;
    }
    return index;
  }

  private Function<List<Double>, Prediction> predictor(Study study) {
    List<Forecast> forecasts = segments.stream().map(fit -> new Forecast(fit, study)).toList();
    boolean oneSign = Points.min(measured.y) >= 0 || sign < 0;
    double least = oneSign ? 0 : Double.NEGATIVE_INFINITY;
    return point -> {
      int index = segmentAt(point);
      Prediction found = forecasts.get(index).at(reduced(point));
      if (index + 1 < segments.size() && point.get(free.get(0)) > of(segments.get(index)).to()) {
        // The change may come anywhere in the gap between two segments.
        found = found.including(forecasts.get(index + 1).at(reduced(point)));
      }
      double low = sign * Math.max(least, found.low());
      double high = sign * Math.max(least, found.high());
      return new Prediction(
          sign * Math.max(least, found.value()), Math.min(low, high), Math.max(low, high));
    };
  }

  private static Function<List<Double>, Prediction> allowingFor(
      Function<List<Double>, Prediction> predictor, Function<List<Double>, Prediction> rival) {
    return point -> predictor.apply(point).including(rival.apply(point));
  }
}
