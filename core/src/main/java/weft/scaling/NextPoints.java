package weft.scaling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.fit.Advice;
import weft.fit.Measurement;
import weft.fit.Series;

/**
 * What to measure next for the series that have too few points.
 *
 * @param reason a phrase in lower case
 */
public record NextPoints(String reason, List<Point> points, List<SeriesName> series) {
  private record Grid(List<String> parameters, List<List<Double>> points) {}

  /** One for each set of measured points that is too small; that of most series first. */
  static List<NextPoints> of(List<Measured> study) {
    Map<Grid, List<Measured>> byGrid = new LinkedHashMap<>();
    for (Measured measured : study) {
      Series series = measured.series();
      Grid grid =
          new Grid(
              series.parameters(), series.measurements().stream().map(Measurement::point).toList());
      byGrid.computeIfAbsent(grid, key -> new ArrayList<>()).add(measured);
    }
    return byGrid.values().stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()))
        .flatMap(alike -> Advice.of(alike.get(0).series()).map(each -> of(each, alike)).stream())
        .toList();
  }

  private static NextPoints of(Advice advice, List<Measured> alike) {
    List<String> parameters = alike.get(0).series().parameters();
    return new NextPoints(
        advice.reason(),
        advice.points().stream().map(point -> Point.of(parameters, point)).toList(),
        alike.stream().map(Measured::name).toList());
  }

  /** For example "p has 3 values and a model needs 5; measure p=8 and p=16 next". */
  public String text() {
    List<String> names = points.stream().map(Point::toString).toList();
    String last = names.get(names.size() - 1);
    String list =
        names.size() == 1
            ? last
            : String.join(", ", names.subList(0, names.size() - 1)) + " and " + last;
    return reason + "; measure " + list + " next";
  }
}
