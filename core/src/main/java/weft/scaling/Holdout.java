package weft.scaling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import weft.fit.Measurement;
import weft.fit.Modeler;
import weft.fit.Prediction;
import weft.fit.Series;

/** How well the largest scale of each series is predicted from its other scales. */
public record Holdout(List<Trial> trials) {
  /** The fewest scales that are left to fit, if a trend is to show. */
  private static final int MIN_SCALES_LEFT = 2;

  /**
   * One point that was held out.
   *
   * @param actual the mean of its repetitions
   */
  public record Trial(SeriesName name, Point point, double actual, Prediction predicted) {
    private static final double ROUNDING = 1e-9;

    /** Relative to the actual value and signed; infinite where only that value is 0. */
    public double error() {
      double miss = predicted.value() - actual;
      return miss == 0 ? 0 : miss / Math.abs(actual);
    }

    public boolean covered() {
      double slack = ROUNDING * Math.abs(actual);
      return predicted.low() - slack <= actual && actual <= predicted.high() + slack;
    }
  }

  /** Series with fewer than three scales have no trial. */
  public static Holdout of(Study study, Modeler modeler) {
    List<Measured> training = new ArrayList<>();
    List<List<Measurement>> heldOut = new ArrayList<>();
    for (Measured measured : study.series()) {
      Series series = measured.series();
      List<String> names = series.parameters();
      int axis = names.isEmpty() ? -1 : names.indexOf(Parameters.scaleAmong(names));
      List<Double> scales = axis < 0 ? List.of() : series.coordinates(axis);
      if (scales.size() > MIN_SCALES_LEFT) {
        Double largest = scales.get(scales.size() - 1);
        Map<Boolean, List<Measurement>> isLargest =
            series.measurements().stream()
                .collect(Collectors.partitioningBy(each -> each.point().get(axis).equals(largest)));
        Series others = new Series(names, isLargest.getOrDefault(false, List.of()));
        training.add(new Measured(measured.name(), measured.reduce(), measured.sumOnly(), others));
        heldOut.add(isLargest.getOrDefault(true, List.of()));
      }
    }
    List<Fitted> models = Fitted.all(training, modeler);
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < models.size(); i++) {
      Fitted fitted = models.get(i);
      for (Measurement each : heldOut.get(i)) {
        Point point = Point.of(fitted.measured().series().parameters(), each.point());
        trials.add(new Trial(fitted.name(), point, each.mean(), fitted.predict(point)));
      }
    }
    return new Holdout(List.copyOf(trials));
  }

  public Map<SeriesName, List<Trial>> bySeries() {
    return trials.stream().collect(Collectors.groupingBy(Trial::name));
  }

  /** A quantile of the sizes of the finite errors, interpolated between its neighbours. */
  public OptionalDouble error(double quantile) {
    double[] sizes =
        trials.stream()
            .mapToDouble(trial -> Math.abs(trial.error()))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    if (sizes.length == 0) {
      return OptionalDouble.empty();
    }
    double position = quantile * (sizes.length - 1);
    double below = sizes[(int) position];
    return OptionalDouble.of(below + (position % 1) * (sizes[(int) Math.ceil(position)] - below));
  }

  /** The share of actual values that lie within their intervals. */
  public OptionalDouble coverage() {
    return trials.stream().mapToDouble(trial -> trial.covered() ? 1 : 0).average();
  }
}
