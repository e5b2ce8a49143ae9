package weft.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Extra-P's search in several parameters: one shape for each from its longest lines, then the sum
 * or product of those shapes with the lowest SMAPE.
 */
final class BasicGridSearch {
  /** The ways to combine 1 to 4 shapes. Each number is a term, with one bit for each shape. */
  private static final int[][][] FORMS = {
    {{1}},
    {{3}, {1, 2}, {1, 3}, {2, 3}},
    {
      {7}, {1, 2, 4}, {7, 1}, {7, 2}, {7, 4}, {7, 3}, {7, 6}, {7, 5}, {7, 3, 4}, {7, 6, 1},
      {7, 5, 2}, {7, 1, 2}, {7, 1, 4}, {7, 2, 4}, {3, 4}, {3, 4, 2}, {3, 4, 1}, {5, 2}, {5, 2, 1},
      {5, 2, 4}, {6, 1}, {6, 1, 2}, {6, 1, 4}
    },
    {{15}, {1, 2, 4, 8}}
  };

  private final Points points;

  BasicGridSearch(Points points) {
    this.points = points;
  }

  BasicFit search(boolean negativeExponents) {
    List<BasicFit> lines =
        Arrays.stream(points.varying())
            .mapToObj(parameter -> alongLongestLines(parameter, negativeExponents))
            .filter(fit -> fit.products().size() > 1)
            .toList();
    if (lines.isEmpty()) {
      return BasicFit.constant(points.y);
    }
    Product all =
        new Product(lines.stream().map(fit -> fit.products().get(1).parts().get(0)).toList());
    double[][] columns = new double[1 << lines.size()][];
    Arrays.setAll(columns, mask -> all.select(mask).column(points));
    BasicFit best =
        lines.size() == 1
            ? scored(lines.get(0).products(), columns, lines.get(0).coefficients())
            : null;
    int[][] forms = FORMS[lines.size() - 1];
    for (int i = 0; i < forms.length; i++) {
      BasicFit fit = combine(all, forms[i], columns, i > 0);
      if (fit != null && (best == null || fit.scores().smape() < best.scores().smape())) {
        best = fit;
      }
    }
    return best == null ? BasicFit.constant(points.y) : best;
  }

  /** Averages the longest lines that cover the same coordinates as the first of them. */
  private BasicFit alongLongestLines(int parameter, boolean negativeExponents) {
    List<int[]> lines = points.longestLines(parameter);
    double[] x = Points.select(points.x[parameter], lines.get(0));
    List<int[]> alike =
        lines.stream()
            .filter(line -> Arrays.equals(x, Points.select(points.x[parameter], line)))
            .toList();
    double[] y = new double[x.length];
    Arrays.setAll(y, i -> Points.mean(alike.stream().mapToDouble(l -> points.y[l[i]]).toArray()));
    return BasicLineSearch.search(parameter, x, y, negativeExponents);
  }

  private @Nullable BasicFit combine(
      Product all, int[] form, double[][] columnByMask, boolean termsMustContribute) {
    int[] masks = IntStream.concat(IntStream.of(0), Arrays.stream(form)).toArray();
    double[][] columns = new double[masks.length][];
    Arrays.setAll(columns, i -> columnByMask[masks[i]]);
    LeastSquares solved = LeastSquares.solve(columns, points.y);
    if (solved == null) {
      return null;
    }
    for (int i = 1; termsMustContribute && i < columns.length; i++) {
      if (!BasicFit.contributes(solved.coefficients[i], columns[i], points.y)) {
        return null;
      }
    }
    return scored(
        Arrays.stream(masks).mapToObj(all::select).toList(), columns, solved.coefficients);
  }

  private BasicFit scored(List<Product> products, double[][] columns, double[] coefficients) {
    double[] predicted = new double[points.size()];
    int factors = 0;
    for (int j = 0; j < coefficients.length; j++) {
      factors += products.get(j).parts().size();
      for (int i = 0; i < predicted.length; i++) {
        predicted[i] += coefficients[j] * columns[j][i];
      }
    }
    return new BasicFit(products, coefficients, Errors.of(predicted, points.y, factors));
  }
}
