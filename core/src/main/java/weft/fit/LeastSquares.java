package weft.fit;

import org.jspecify.annotations.Nullable;

/**
 * Linear least squares for a few columns, by modified Gram-Schmidt, which is accurate however
 * different the columns' sizes are. A search solves hundreds of these for each model, so it is
 * plain arrays and not a matrix library.
 */
final class LeastSquares {
  /** A column is taken as a mix of the earlier ones when less than this share of it is new. */
  private static final double LEAST_NEW_SHARE = 1e-10;

  final double[] coefficients;
  final double residualSquares;

  /** The triangular factor R, by row. */
  private final double[][] triangle;

  private LeastSquares(double[] coefficients, double residualSquares, double[][] triangle) {
    this.coefficients = coefficients;
    this.residualSquares = residualSquares;
    this.triangle = triangle;
  }

  /** Returns null if the columns are dependent or not finite. Changes neither argument. */
  static @Nullable LeastSquares solve(double[][] columns, double[] target) {
    int count = columns.length;
    double[][] basis = new double[count][];
    double[][] triangle = new double[count][count];
    double[] residual = target.clone();
    double[] solution = new double[count];
    for (int j = 0; j < count; j++) {
      double[] column = columns[j].clone();
      double before = Math.sqrt(dot(column, column));
      for (int i = 0; i < j; i++) {
        triangle[i][j] = removeComponent(column, basis[i]);
      }
      double length = Math.sqrt(dot(column, column));
      if (!(length > LEAST_NEW_SHARE * before)) {
        return null;
      }
      double inverse = 1 / length;
      for (int i = 0; i < column.length; i++) {
        column[i] *= inverse;
      }
      triangle[j][j] = length;
      basis[j] = column;
      solution[j] = removeComponent(residual, column);
    }
    for (int j = count - 1; j >= 0; j--) {
      for (int later = j + 1; later < count; later++) {
        solution[j] -= triangle[j][later] * solution[later];
      }
      solution[j] /= triangle[j][j];
    }
    return new LeastSquares(solution, dot(residual, residual), triangle);
  }

  /** The variance of the fit's value at a row, in units of one target value's variance. */
  double leverage(double[] row) {
    double[] solved = row.clone();
    for (int j = 0; j < solved.length; j++) {
      for (int i = 0; i < j; i++) {
        solved[j] -= triangle[i][j] * solved[i];
      }
      solved[j] /= triangle[j][j];
    }
    return dot(solved, solved);
  }

  /** The standard error of a coefficient, in units of one target value's. */
  double standardError(int coefficient) {
    double[] row = new double[coefficients.length];
    row[coefficient] = 1;
    return Math.sqrt(leverage(row));
  }

  /** The square root of the determinant of the normal matrix. */
  double volume() {
    double product = 1;
    for (int j = 0; j < triangle.length; j++) {
      product *= triangle[j][j];
    }
    return product;
  }

  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  private static double removeComponent(double[] vector, double[] unit) {
    double component = dot(vector, unit);
    for (int i = 0; i < vector.length; i++) {
      vector[i] -= component * unit[i];
    }
    return component;
  }
}
