package weft.scaling;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import weft.fit.Modeler;
import weft.fit.Prediction;
import weft.fit.Series;

/**
 * The scale at which I/O overtakes the remaining time. Other parameters are as at the target.
 *
 * @param scale empty if that does not happen up to {@code reach}
 * @param earliest the same with I/O at the top of its interval and the rest at the bottom
 * @param latest the same the other way round
 * @param smallest the smallest scale measured, below which nothing is sought
 * @param io the series that count as I/O
 * @param fitsWell whether all models behind it do
 */
public record StorageWall(
    String parameter,
    OptionalDouble scale,
    OptionalDouble earliest,
    OptionalDouble latest,
    double smallest,
    double reach,
    List<SeriesName> io,
    boolean fitsWell) {

  static StorageWall of(
      TimeSplit split, List<Fitted> known, Modeler modeler, Study study, Point target) {
    String parameter = study.parameters().scale();
    List<Fitted> io = modelsOf(split.io(), known, modeler);
    List<Fitted> rest = modelsOf(split.rest(), known, modeler);
    Series series = split.io().get(0).series();
    List<Double> measured = series.coordinates(series.parameters().indexOf(parameter));
    double largest = measured.get(measured.size() - 1);
    // One scale says nothing about another.
    double reach =
        measured.size() == 1 ? largest : Math.max(Crossing.REACH * largest, target.get(parameter));
    Race race = new Race(io, rest, target, parameter, measured, reach);
    return new StorageWall(
        parameter,
        race.overtakes(Prediction::value, Prediction::value),
        race.overtakes(Prediction::high, Prediction::low),
        race.overtakes(Prediction::low, Prediction::high),
        measured.get(0),
        reach,
        io.stream().map(Fitted::name).toList(),
        io.stream().allMatch(each -> each.model().fitsWell())
            && rest.stream().allMatch(each -> each.model().fitsWell()));
  }

  private static List<Fitted> modelsOf(List<Measured> series, List<Fitted> known, Modeler modeler) {
    Map<SeriesName, Fitted> byName = new HashMap<>();
    known.forEach(each -> byName.put(each.name(), each));
    List<Fitted> models = new ArrayList<>();
    List<Measured> unknown = new ArrayList<>();
    for (Measured measured : series) {
      Fitted fitted = byName.get(measured.name());
      if (fitted != null && fitted.measured().equals(measured)) {
        models.add(fitted);
      } else {
        unknown.add(measured);
      }
    }
    models.addAll(Fitted.all(unknown, modeler));
    return models;
  }

  /** A sentence for the user, without its full stop. */
  public String text() {
    if (scale.isEmpty()) {
      return "No storage wall up to %s: I/O stays below the remaining time".formatted(at(reach));
    }
    if (scale.getAsDouble() <= smallest) {
      return "Storage wall: I/O exceeds the remaining time already at %s, the smallest scale measured"
          .formatted(at(smallest));
    }
    String range =
        "between %s and %s"
            .formatted(
                rounded(earliest.orElse(smallest)),
                latest.isEmpty() ? "beyond " + rounded(reach) : rounded(latest.getAsDouble()));
    return "Storage wall: I/O overtakes the remaining time at %s%s%s"
        .formatted(
            at(scale.getAsDouble()),
            earliest.equals(latest) ? "" : " (" + range + ")",
            fitsWell ? "" : "; a rough figure, since no formula fits well");
  }

  private String at(double value) {
    return parameter + "=" + rounded(value);
  }

  private static String rounded(double value) {
    return Point.text(
        value >= 100 ? Math.rint(value) : new BigDecimal(value, new MathContext(3)).doubleValue());
  }

  private record Race(
      List<Fitted> io,
      List<Fitted> rest,
      Point target,
      String parameter,
      List<Double> measured,
      double reach) {

    /** I/O that leads at small scales but falls behind within the measured ones is no wall. */
    OptionalDouble overtakes(
        ToDoubleFunction<Prediction> ofIo, ToDoubleFunction<Prediction> ofRest) {
      DoublePredicate ahead = scale -> sum(io, scale, ofIo) > sum(rest, scale, ofRest);
      for (int i = measured.size() - 1; i >= 0; i--) {
        double scale = measured.get(i);
        if (scale > 0 && !ahead.test(scale)) {
          return Crossing.first(scale, reach, Crossing.allWhole(measured), ahead);
        }
      }
      return OptionalDouble.of(measured.get(0));
    }

    private double sum(List<Fitted> models, double scale, ToDoubleFunction<Prediction> part) {
      Point point = target.with(parameter, scale);
      return Workers.run(
          () ->
              models.parallelStream()
                  .mapToDouble(each -> Math.max(0, part.applyAsDouble(each.predict(point))))
                  .sum());
    }
  }
}
