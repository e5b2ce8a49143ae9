package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import weft.WeftException;

/** A series as arrays, with one value for each point. Callers never write to the arrays. */
final class Points {
  final List<String> parameters;

  /** Coordinates by parameter, then by point. */
  final double[][] x;

  final double[] y;

  Points(List<String> parameters, double[][] x, double[] y) {
    this.parameters = parameters;
    this.x = x;
    this.y = y;
  }

  static Points of(Series series, Measure measure) {
    List<Measurement> measurements = series.measurements();
    if (measurements.isEmpty()) {
      throw new WeftException("cannot model a series that has no finite measurement");
    }
    double[][] x = new double[series.parameters().size()][measurements.size()];
    double[] y = new double[measurements.size()];
    for (int i = 0; i < y.length; i++) {
      y[i] = measure.of(measurements.get(i).values());
      for (int p = 0; p < x.length; p++) {
        x[p][i] = measurements.get(i).point().get(p);
      }
    }
    Points points = new Points(series.parameters(), x, y);
    int[] varying = points.varying();
    if (varying.length > Series.MAX_PARAMETERS) {
      List<String> names = Arrays.stream(varying).mapToObj(points.parameters::get).toList();
      throw new WeftException(
          "cannot model more than %d parameters, but %s all vary; keep some of them fixed"
              .formatted(Series.MAX_PARAMETERS, String.join(", ", names)));
    }
    return points;
  }

  int size() {
    return y.length;
  }

  /** The parameters that take more than one value. */
  int[] varying() {
    return IntStream.range(0, x.length).filter(p -> min(x[p]) < max(x[p])).toArray();
  }

  /** Whether each of two parameters only ever rises, or only falls, with the other: n = 100 p. */
  boolean tied(int a, int b) {
    Map<Double, Double> partners = new TreeMap<>();
    for (int i = 0; i < size(); i++) {
      Double earlier = partners.put(x[a][i], x[b][i]);
      if (earlier != null && earlier != x[b][i]) {
        return false;
      }
    }
    List<Double> inOrder = List.copyOf(partners.values());
    NavigableSet<Double> sorted = new TreeSet<>(inOrder);
    return inOrder.equals(List.copyOf(sorted))
        || inOrder.equals(List.copyOf(sorted.descendingSet()));
  }

  List<Double> point(int index) {
    List<Double> point = new ArrayList<>(x.length);
    for (double[] coordinates : x) {
      point.add(coordinates[index]);
    }
    return point;
  }

  /** The points' indices, grouped so that only the parameter differs within a group, ascending. */
  List<int[]> lines(int parameter) {
    if (x.length == 1) {
      return List.of(IntStream.range(0, size()).toArray());
    }
    Map<List<Double>, IntStream.Builder> lines = new LinkedHashMap<>();
    for (int i = 0; i < size(); i++) {
      List<Double> others = point(i);
      others.set(parameter, 0.0);
      lines.computeIfAbsent(others, key -> IntStream.builder()).add(i);
    }
    return lines.values().stream().map(line -> line.build().toArray()).toList();
  }

  Points subset(int[] indices) {
    double[][] kept = new double[x.length][];
    Arrays.setAll(kept, p -> select(x[p], indices));
    return new Points(parameters, kept, select(y, indices));
  }

  /** The same points in only these parameters, which must tell them apart. */
  Points keeping(int... kept) {
    return new Points(
        Arrays.stream(kept).mapToObj(parameters::get).toList(),
        Arrays.stream(kept).mapToObj(p -> x[p]).toArray(double[][]::new),
        y);
  }

  /** The lines that have the most points. */
  List<int[]> longestLines(int parameter) {
    List<int[]> lines = lines(parameter);
    int longest = lines.stream().mapToInt(line -> line.length).max().orElse(0);
    return lines.stream().filter(line -> line.length == longest).toList();
  }

  /** The index of the measured point that is closest to a point. */
  int nearest(List<Double> point) {
    int nearest = 0;
    for (int i = 1; i < size(); i++) {
      nearest = distance(i, point) < distance(nearest, point) ? i : nearest;
    }
    return nearest;
  }

  /** In doublings, summed over the parameters. */
  double distance(int index, List<Double> point) {
    double sum = 0;
    for (int p = 0; p < x.length; p++) {
      sum += doublings(x[p][index], point.get(p));
    }
    return sum;
  }

  /** How far a point lies outside the measured ranges. */
  double doublingsOutside(List<Double> point) {
    double sum = 0;
    for (int p = 0; p < x.length; p++) {
      sum += doublings(point.get(p), Math.max(min(x[p]), Math.min(max(x[p]), point.get(p))));
    }
    return sum;
  }

  /** Coordinates that are not positive have no ratio; their relative difference stands in. */
  private static double doublings(double a, double b) {
    if (a > 0 && b > 0) {
      return Math.abs(Shape.log2(a) - Shape.log2(b));
    }
    return Math.abs(a - b) / (1 + Math.min(Math.abs(a), Math.abs(b)));
  }

  static double[] select(double[] values, int[] indices) {
    double[] selected = new double[indices.length];
    for (int i = 0; i < indices.length; i++) {
      selected[i] = values[indices[i]];
    }
    return selected;
  }

  static double min(double[] values) {
    double least = Double.POSITIVE_INFINITY;
    for (double value : values) {
      least = Math.min(least, value);
    }
    return least;
  }

  static double max(double[] values) {
    double most = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      most = Math.max(most, value);
    }
    return most;
  }

  /** Exact when all values are equal. */
  static double mean(double[] values) {
    double offset = 0;
    for (double value : values) {
      offset += value / values.length - values[0] / values.length;
    }
    return values[0] + offset;
  }
}
