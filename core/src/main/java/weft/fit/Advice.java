package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What to measure next when a series has too few points to choose a formula.
 *
 * @param reason a phrase in lower case, such as "p has 3 values; a model needs 5"
 * @param points the points to add, each with one coordinate for each parameter
 */
public record Advice(String reason, List<List<Double>> points) {
  /** Values that each parameter should take while the others stay fixed. */
  public static final int WANTED_VALUES = 5;

  public Advice {
    points = points.stream().<List<Double>>map(List::copyOf).toList();
  }

  /** Empty if the points suffice. A parameter with one value is taken as fixed on purpose. */
  public static Optional<Advice> of(Series series) {
    if (series.measurements().isEmpty() || series.parameters().isEmpty()) {
      return Optional.empty();
    }
    Points points = Points.of(series, Measure.MEAN);
    int[] varying = points.size() == 1 ? new int[] {0} : points.varying();
    List<String> reasons = new ArrayList<>(tiedParameters(points));
    boolean tied = !reasons.isEmpty();
    Set<List<Double>> next = new LinkedHashSet<>();
    for (int parameter : varying) {
      int[] line = points.longestLines(parameter).get(0);
      List<Double> known = series.coordinates(parameter);
      if (line.length < WANTED_VALUES) {
        next.addAll(completeLine(points, parameter, line, known));
        if (!tied || known.size() < WANTED_VALUES) {
          reasons.add(shortage(points.parameters.get(parameter), known.size(), line.length));
        }
      }
    }
    if (varying.length > 1 && reasons.isEmpty()) {
      offTheAxes(series, points).ifPresent(next::add);
      reasons.add("each point varies one parameter only, so sums and products look alike");
    }
    return next.isEmpty()
        ? Optional.empty()
        : Optional.of(new Advice(String.join("; ", reasons), List.copyOf(next)));
  }

  /** Names each pair of parameters in which one fixes the other, as in n = 100 p. */
  static List<String> tiedParameters(Points points) {
    List<String> ties = new ArrayList<>();
    int[] varying = points.varying();
    for (int a : varying) {
      for (int b : varying) {
        if (a < b && points.tied(a, b)) {
          ties.add(
              "%s and %s always change together, so their effects cannot be told apart"
                  .formatted(points.parameters.get(a), points.parameters.get(b)));
        }
      }
    }
    return ties;
  }

  private static String shortage(String name, int values, int onOneLine) {
    String has = name + " has " + onOneLine + (onOneLine == 1 ? " value" : " values");
    return has
        + (values > onOneLine ? " while the other parameters stay fixed" : "")
        + " and a model needs "
        + WANTED_VALUES;
  }

  /** Reuses the smallest coordinates that other lines have, then continues beyond the largest. */
  private static List<List<Double>> completeLine(
      Points points, int parameter, int[] line, List<Double> known) {
    TreeSet<Double> present = new TreeSet<>();
    Arrays.stream(line).forEach(i -> present.add(points.x[parameter][i]));
    List<Double> offered = new ArrayList<>(known);
    for (int i = 0; i < WANTED_VALUES; i++) {
      offered.add(following(offered));
    }
    List<List<Double>> added = new ArrayList<>();
    for (double coordinate : offered) {
      if (present.size() < WANTED_VALUES && present.add(coordinate)) {
        List<Double> point = points.point(line[0]);
        point.set(parameter, coordinate);
        added.add(point);
      }
    }
    return added;
  }

  /** Continues equal steps or equal ratios, and doubles otherwise. */
  private static double following(List<Double> ascending) {
    int n = ascending.size();
    double last = ascending.get(n - 1);
    if (n >= 3) {
      double middle = ascending.get(n - 2);
      double first = ascending.get(n - 3);
      if (last - middle == middle - first) {
        return last + (last - middle);
      }
      if (first > 0 && last / middle == middle / first) {
        return last * (last / middle);
      }
    }
    return last > 0 ? 2 * last : last + 1;
  }

  /** A cheap point that differs in every parameter from the centre of a cross, if it is one. */
  private static Optional<List<Double>> offTheAxes(Series series, Points points) {
    int[] varying = points.varying();
    int onAxes = 1;
    List<Double> point = points.point(0);
    for (int parameter : varying) {
      List<Double> known = series.coordinates(parameter);
      onAxes += known.size() - 1;
      List<Double> single =
          known.stream()
              .filter(c -> Arrays.stream(points.x[parameter]).filter(x -> x == c).count() == 1)
              .limit(2)
              .toList();
      if (single.isEmpty()) {
        return Optional.empty();
      }
      point.set(parameter, single.get(single.size() - 1));
    }
    return points.size() == onAxes ? Optional.of(point) : Optional.empty();
  }
}
