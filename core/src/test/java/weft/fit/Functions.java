package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Synthetic series of known functions. */
final class Functions {
  static final double[] DOUBLINGS = {4, 8, 16, 32, 64};

  private static final List<String> NAMES = List.of("p", "n", "m", "k", "q");

  private Functions() {}

  /** One exact value at each coordinate of p. */
  static Series line(DoubleUnaryOperator function, double... coordinates) {
    return at(grid(1, coordinates), x -> function.applyAsDouble(x[0]));
  }

  static Series values(double[] coordinates, double... values) {
    return line(p -> values[Arrays.binarySearch(coordinates, p)], coordinates);
  }

  static Series at(List<double[]> points, ToDoubleFunction<double[]> function) {
    List<Measurement> measurements = new ArrayList<>();
    for (double[] point : points) {
      measurements.add(
          new Measurement(
              Arrays.stream(point).boxed().toList(), List.of(function.applyAsDouble(point))));
    }
    return new Series(NAMES.subList(0, points.get(0).length), measurements);
  }

  /** Repeats each value with noise that is uniform within plus or minus a share of it. */
  static Series noisy(Series exact, double share, int repetitions, Random random) {
    List<Measurement> measurements = new ArrayList<>();
    for (Measurement measurement : exact.measurements()) {
      List<Double> values =
          random
              .doubles(repetitions, -1, 1)
              .mapToObj(offset -> (1 + share * offset) * measurement.mean())
              .toList();
      measurements.add(new Measurement(measurement.point(), values));
    }
    return new Series(exact.parameters(), measurements);
  }

  static List<double[]> grid(int parameters, double... coordinates) {
    List<double[]> points = List.of(new double[0]);
    for (int p = 0; p < parameters; p++) {
      List<double[]> longer = new ArrayList<>();
      for (double[] point : points) {
        for (double coordinate : coordinates) {
          double[] extended = Arrays.copyOf(point, p + 1);
          extended[p] = coordinate;
          longer.add(extended);
        }
      }
      points = longer;
    }
    return points;
  }

  /** The terms without their coefficients. */
  static Set<String> shape(Formula formula) {
    return formula.terms().stream().map(term -> shape(term.factors())).collect(Collectors.toSet());
  }

  static String shape(List<Factor> factors) {
    return factors.stream().map(Factor::text).collect(Collectors.joining(" * "));
  }

  static double log2(double x) {
    return Math.log(x) / Math.log(2);
  }
}
