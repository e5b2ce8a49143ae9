package weft.report;

import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.fit.Measurement;
import weft.fit.Prediction;
import weft.fit.Series;
import weft.scaling.Fitted;
import weft.scaling.Point;

/**
 * A series along one axis: its model on the axis's grid, and what was measured at {@code at}.
 *
 * @param thinned only some of the measured points are here
 */
@SuppressWarnings("ArrayRecordComponent") // Only serialised.
record ScalingCurve(
    double[] value,
    double[] low,
    double[] high,
    List<Double> at,
    double[] mean,
    double[] least,
    double[] most,
    boolean thinned) {
  private static final int MAX_POINTS = 100;

  /** Null if the series does not have the axis's parameter. */
  static @Nullable ScalingCurve of(Fitted fitted, ScalingAxis axis, Point cut) {
    Series series = fitted.measured().series();
    int index = series.parameters().indexOf(axis.name());
    if (index < 0) {
      return null;
    }
    List<Prediction> model =
        axis.grid().stream().map(x -> fitted.predict(cut.with(axis.name(), x))).toList();
    List<Measurement> all =
        series.measurements().stream().filter(m -> liesOn(cut, series.parameters(), m)).toList();
    List<Measurement> shown =
        all.size() <= MAX_POINTS
            ? all
            : IntStream.range(0, MAX_POINTS)
                .mapToObj(i -> all.get((int) ((long) i * (all.size() - 1) / (MAX_POINTS - 1))))
                .toList();
    return new ScalingCurve(
        column(model, Prediction::value),
        column(model, Prediction::low),
        column(model, Prediction::high),
        shown.stream().map(m -> m.point().get(index)).toList(),
        column(shown, Measurement::mean),
        column(shown, m -> Collections.min(m.values())),
        column(shown, m -> Collections.max(m.values())),
        shown.size() < all.size());
  }

  private static boolean liesOn(Point cut, List<String> parameters, Measurement measurement) {
    return IntStream.range(0, parameters.size())
        .filter(i -> cut.names().contains(parameters.get(i)))
        .allMatch(i -> cut.get(parameters.get(i)) == measurement.point().get(i));
  }

  private static <T> double[] column(List<T> rows, ToDoubleFunction<T> value) {
    return rows.stream().mapToDouble(value).toArray();
  }
}
