package weft.fit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Scores forms against one sample by Bayesian evidence. A point deviates from the formula by the
 * noise that the repetitions show and by a misfit of unknown size, which is summed over. Each
 * coefficient costs as much as the points narrow it down, so an idle term loses. Not thread-safe.
 */
final class Evidence {
  /** Relative misfits. The first stands for none. */
  private static final double[] MISFITS = {1e-6, 1e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1};

  /** Where noise was measured, the first three are all "none", and these make that likelier. */
  private static final double[] PRIORS_WITH_NOISE = {10, 0.01, 0.01, 1, 1, 1, 1, 1, 0.3};

  private static final double[] PRIORS_WITHOUT_NOISE = {0.1, 0.3, 1, 1, 1, 1, 1, 1, 0.3};

  /** A coefficient's prior is flat over this many times its size. */
  private static final double PRIOR_WIDTH = 8 / Math.sqrt(2 * Math.PI);

  /** Costs add up; they seldom cancel. In units of log evidence. */
  private static final double NEGATIVE_COEFFICIENT_COST = 4;

  private static final double POOR_FIT = 0.3;
  private static final double LEAST_RATIO = 0.02;

  /** A share of e to the minus this changes no sum that matters. */
  private static final double NEGLIGIBLE_LOG = 12;

  final Sample sample;
  final double[] weights;

  /** The weighted values. */
  final double[] target;

  private final Map<Product, double[]> columns = new HashMap<>();
  private final double[] scatters = new double[MISFITS.length];
  private final double[] logScatters = new double[MISFITS.length];
  private final double[] logPriors = new double[MISFITS.length];
  private final boolean nonNegative;
  private final boolean positive;

  Evidence(Sample sample) {
    this.sample = sample;
    this.weights = sample.weights();
    this.target = new double[sample.size()];
    this.nonNegative = Points.min(sample.points.y) >= 0;
    this.positive = Points.min(sample.points.y) > 0;
    double unit = sample.unit();
    Arrays.setAll(target, i -> sample.points.y[i] / unit * weights[i]);
    double noise = sample.noise();
    double[] priors = noise > 0 ? PRIORS_WITH_NOISE : PRIORS_WITHOUT_NOISE;
    double total = Arrays.stream(priors).sum();
    for (int level = 0; level < MISFITS.length; level++) {
      scatters[level] = Math.sqrt(noise * noise + MISFITS[level] * MISFITS[level]);
      logScatters[level] = Math.log(scatters[level]);
      logPriors[level] = Math.log(priors[level] / total);
    }
  }

  /** Returns null if the points do not determine the form's coefficients. */
  @Nullable Hypothesis score(Form form) {
    double[][] matrix = new double[form.size()][];
    for (int j = 0; j < matrix.length; j++) {
      matrix[j] = column(form.products().get(j));
    }
    LeastSquares solved = form.size() > target.length ? null : LeastSquares.solve(matrix, target);
    return solved == null ? null : sumOverMisfits(form, solved, squares(solved, matrix));
  }

  /**
   * Relative to the measurement, a value that is far too small is off by 100% at most, which would
   * let a constant beat a steep curve. So poor fits are judged by the ratio, either way round.
   */
  private double squares(LeastSquares solved, double[][] matrix) {
    if (!positive || solved.residualSquares < POOR_FIT * POOR_FIT * target.length) {
      return solved.residualSquares;
    }
    double squares = 0;
    for (int i = 0; i < target.length; i++) {
      double fitted = 0;
      for (int j = 0; j < matrix.length; j++) {
        fitted += solved.coefficients[j] * matrix[j][i];
      }
      double error = fitted - target[i];
      squares += error * error / Math.max(LEAST_RATIO, fitted / target[i]);
    }
    return Math.max(squares, solved.residualSquares);
  }

  /** The product's weighted value at each point. */
  double[] column(Product product) {
    double[] column = columns.get(product);
    if (column == null) {
      column = product.column(sample.points);
      for (int i = 0; i < column.length; i++) {
        column[i] *= weights[i];
      }
      columns.put(product, column);
    }
    return column;
  }

  private @Nullable Hypothesis sumOverMisfits(Form form, LeastSquares solved, double squares) {
    double[] logLikelihoods = new double[MISFITS.length];
    for (int level = 0; level < MISFITS.length; level++) {
      logLikelihoods[level] =
          logPriors[level]
              - squares / (2 * scatters[level] * scatters[level])
              - (target.length - form.size()) * logScatters[level];
    }
    double peak = Points.max(logLikelihoods);
    double[] errors = new double[form.size()];
    double cost = 0;
    for (int j = 0; j < errors.length; j++) {
      errors[j] = solved.standardError(j);
      cost += nonNegative && solved.coefficients[j] < 0 ? NEGATIVE_COEFFICIENT_COST : 0;
    }
    double sum = 0;
    double scatter = 0;
    double misfit = 0;
    for (int level = 0; level < MISFITS.length; level++) {
      if (logLikelihoods[level] > peak - NEGLIGIBLE_LOG) {
        double share = Math.exp(logLikelihoods[level] - peak) / solved.volume();
        for (int j = 0; j < errors.length; j++) {
          double size = Math.max(Math.abs(solved.coefficients[j]), errors[j] * scatters[level]);
          share /= PRIOR_WIDTH * size;
        }
        sum += share;
        scatter += share * scatters[level];
        misfit += share * MISFITS[level];
      }
    }
    double logEvidence = form.logPrior() + peak + Math.log(sum) - cost;
    return Double.isFinite(logEvidence)
        ? new Hypothesis(form, solved, logEvidence, scatter / sum, misfit / sum)
        : null;
  }
}
