package weft.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import weft.fit.Series;
import weft.scaling.Forecast;
import weft.scaling.Point;
import weft.scaling.StorageWall;

/**
 * A parameter as the horizontal axis of the charts.
 *
 * @param grid where models are evaluated, ascending
 * @param cuts values of the other parameters to hold fixed; one empty point if there are no others
 */
record ScalingAxis(String name, List<Double> grid, List<Point> cuts) {
  private static final int STEPS = 24;
  private static final int MAX_CUTS = 6;

  /** A storage wall within this factor of the largest scale is brought into view. */
  private static final double WALL_IN_VIEW = 128;

  /** The scale comes first. */
  static List<ScalingAxis> of(Forecast forecast) {
    Set<Point> measured = new LinkedHashSet<>();
    forecast.models().forEach(m -> measured.addAll(points(m.fitted().measured().series())));
    String scale = forecast.parameters().scale();
    return forecast.parameters().modelled().stream()
        .sorted(Comparator.comparing(name -> !name.equals(scale)))
        .map(name -> of(name, measured, forecast))
        .toList();
  }

  private static ScalingAxis of(String name, Set<Point> measured, Forecast forecast) {
    List<Point> points = measured.stream().filter(p -> p.names().contains(name)).toList();
    double largest = forecast.parameters().largest().get(name);
    TreeSet<Double> values = new TreeSet<>(List.of(largest));
    points.forEach(point -> values.add(point.get(name)));
    double target = forecast.target().get(name);
    double from = Math.min(values.first(), target);
    double to = Math.max(Math.max(largest, target), wallInView(name, largest, forecast));
    // Measured values are on the grid, so that a change point shows between its neighbours.
    TreeSet<Double> grid = new TreeSet<>(values.size() <= STEPS ? values : List.of(largest));
    grid.addAll(List.of(from, to, target));
    for (int i = 1; i < STEPS; i++) {
      double part = (double) i / STEPS;
      double x = from > 0 ? from * Math.pow(to / from, part) : from + (to - from) * part;
      grid.add(Math.max(from, Math.min(to, x)));
    }
    return new ScalingAxis(name, List.copyOf(grid), cuts(name, points, forecast));
  }

  private static double wallInView(String name, double largest, Forecast forecast) {
    return forecast.storageWall().filter(wall -> wall.parameter().equals(name)).stream()
        .map(StorageWall::scale)
        .flatMapToDouble(scale -> scale.stream())
        .filter(scale -> scale <= WALL_IN_VIEW * largest)
        .map(scale -> 1.5 * scale)
        .findAny()
        .orElse(largest);
  }

  /** Those with the most points, the later first among equals, and always the target's. */
  private static List<Point> cuts(String name, List<Point> points, Forecast forecast) {
    List<String> others =
        forecast.parameters().modelled().stream().filter(other -> !other.equals(name)).toList();
    Map<Point, Integer> counts = new LinkedHashMap<>();
    points.forEach(p -> counts.merge(only(others, forecast.target().with(p)), 1, Integer::sum));
    Comparator<Point> order = Comparator.comparing(cut -> counts.getOrDefault(cut, 0));
    for (String other : others) {
      order = order.thenComparingDouble(cut -> cut.get(other));
    }
    List<Point> cuts =
        new ArrayList<>(counts.keySet().stream().sorted(order.reversed()).limit(MAX_CUTS).toList());
    Point ofTarget = only(others, forecast.target());
    if (!cuts.contains(ofTarget)) {
      cuts.add(ofTarget);
    }
    return cuts;
  }

  private static Point only(List<String> names, Point point) {
    return Point.of(names, point.coordinates(names));
  }

  private static List<Point> points(Series series) {
    return series.measurements().stream()
        .map(m -> Point.of(series.parameters(), m.point()))
        .toList();
  }
}
