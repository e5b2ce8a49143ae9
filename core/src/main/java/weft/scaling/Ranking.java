package weft.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import weft.fit.Prediction;

/** Orders models by their cost, and finds those that outgrow the others of their metric. */
final class Ranking {
  /** Growth is judged from the largest measured scale to at least this multiple of it. */
  private static final double MIN_STRETCH = 4;

  /** By how much an exponent must exceed the others'. That of log2(p) is 0.13 near p = 1000. */
  private static final double MARGIN = 0.1;

  private static final List<String> FIRST_METRICS =
      List.of(SeriesName.TIME, SeriesName.HITS, SeriesName.SIZE);

  /**
   * @param growth the exponent of a power law over the stretch; NaN unless the values are positive
   * @param leastGrowth the same for the low end of the interval
   */
  private record Trend(
      Fitted fitted,
      Prediction cost,
      double growth,
      double leastGrowth,
      List<Prediction> predictions) {
    boolean competes() {
      return !fitted.name().isTotal() && Double.isFinite(growth);
    }
  }

  private final List<Point> points;
  private final Point target;
  private final Point near;
  private final Point far;
  private final double logStretch;

  Ranking(Parameters parameters, List<Point> points, Point target) {
    this.points = points;
    this.target = target;
    String scale = parameters.scale();
    double largest = parameters.largest().get(scale);
    near = target.with(scale, largest);
    far = target.with(scale, Math.max(target.get(scale), MIN_STRETCH * largest));
    logStretch = Math.log(far.get(scale) / largest);
  }

  /** By metric, and the costliest first. */
  List<Ranked> of(List<Fitted> models) {
    Map<String, List<Trend>> byMetric = new LinkedHashMap<>();
    FIRST_METRICS.forEach(metric -> byMetric.put(metric, new ArrayList<>()));
    for (Trend trend : Workers.run(() -> models.parallelStream().map(this::trend).toList())) {
      byMetric.computeIfAbsent(trend.fitted().name().metric(), key -> new ArrayList<>()).add(trend);
    }
    return byMetric.values().stream().flatMap(trends -> rank(trends).stream()).toList();
  }

  private Trend trend(Fitted fitted) {
    List<Prediction> predictions = points.stream().map(fitted::predict).toList();
    int asked = points.indexOf(target);
    Prediction cost = asked < 0 ? fitted.predict(target) : predictions.get(asked);
    double from = (near.equals(target) ? cost : fitted.predict(near)).value();
    Prediction to = far.equals(target) ? cost : fitted.predict(far);
    return new Trend(fitted, cost, growth(from, to.value()), growth(from, to.low()), predictions);
  }

  private double growth(double from, double to) {
    return from > 0 ? Math.log(to / from) / logStretch : Double.NaN;
  }

  private static List<Ranked> rank(List<Trend> trends) {
    double[] growths =
        trends.stream().filter(Trend::competes).mapToDouble(Trend::growth).sorted().toArray();
    trends.sort(Comparator.comparingDouble((Trend trend) -> trend.cost().value()).reversed());
    List<Ranked> ranked = new ArrayList<>();
    int rank = 0;
    for (Trend trend : trends) {
      Integer place = trend.fitted().name().isTotal() ? null : ++rank;
      ranked.add(
          new Ranked(
              trend.fitted(), trend.cost(), place, outgrows(trend, growths), trend.predictions()));
    }
    return ranked;
  }

  /** Against the median of the others, so that the fastest does not hide the second fastest. */
  private static boolean outgrows(Trend trend, double[] ascending) {
    if (!trend.competes() || ascending.length < 2) {
      return false;
    }
    int own = Arrays.binarySearch(ascending, trend.growth());
    IntToDoubleFunction other = i -> ascending[i < own ? i : i + 1];
    int last = ascending.length - 2;
    double others = (other.applyAsDouble(last / 2) + other.applyAsDouble((last + 1) / 2)) / 2;
    return trend.growth() > others + MARGIN && trend.leastGrowth() > others;
  }
}
