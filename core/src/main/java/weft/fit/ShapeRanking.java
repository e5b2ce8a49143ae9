package weft.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The likeliest shapes of one parameter, judged along its lines of a grid. */
final class ShapeRanking {
  static final int KEPT = 4;

  private ShapeRanking() {}

  /** Each line gets its own constant and coefficient. Without lines, all shapes stay in play. */
  static List<Shape> of(Evidence evidence, int parameter) {
    List<int[]> lines =
        evidence.sample.points.lines(parameter).stream().filter(l -> l.length > 2).toList();
    double[] squares = new double[Form.SHAPES.size()];
    Arrays.setAll(
        squares, s -> residualSquares(evidence, lines, Product.of(parameter, Form.SHAPES.get(s))));
    int freedom = Math.max(1, lines.stream().mapToInt(line -> line.length - 2).sum());
    double noise = Math.max(evidence.sample.noise(), 1e-9);
    double variance = Math.max(noise * noise, Points.min(squares) / freedom);
    double[] costs = new double[squares.length];
    Arrays.setAll(costs, s -> squares[s] / (2 * variance) - Form.logPrior(Form.SHAPES.get(s)));
    return IntStream.range(0, costs.length)
        .boxed()
        .sorted(Comparator.comparingDouble(s -> costs[s]))
        .limit(lines.isEmpty() ? costs.length : KEPT)
        .map(Form.SHAPES::get)
        .toList();
  }

  private static double residualSquares(Evidence evidence, List<int[]> lines, Product product) {
    double[] column = evidence.column(product);
    double sum = Double.isFinite(LeastSquares.dot(column, column)) ? 0 : Double.POSITIVE_INFINITY;
    for (int[] indices : lines) {
      StraightLine line = new StraightLine();
      for (int i : indices) {
        line.add(evidence.weights[i], column[i], evidence.target[i]);
      }
      sum += line.residualSquares();
    }
    return sum;
  }
}
