package weft.fit;

/** Turns predictions of the measured points into {@link Scores}. */
final class Errors {
  private Errors() {}

  static int factorCount(Formula formula) {
    return formula.terms().stream().mapToInt(term -> term.factors().size()).sum();
  }

  /** Relative errors leave out the points that measured zero. */
  static Scores of(double[] predicted, double[] actual, int factors) {
    int n = actual.length;
    double mean = Points.mean(actual);
    double squares = 0;
    double total = 0;
    double relativeSquares = 0;
    double relative = 0;
    for (int i = 0; i < n; i++) {
      double error = predicted[i] - actual[i];
      double share = actual[i] == 0 ? 0 : Math.abs(error / actual[i]);
      squares += error * error;
      total += (actual[i] - mean) * (actual[i] - mean);
      relativeSquares += share * share;
      relative += share / n;
    }
    int freedom = n - factors - 1;
    double unexplained = squares / total * (n - 1) / Math.max(1, freedom);
    double adjustedR2 = factors == 0 || Double.isNaN(unexplained) ? 1 : 1 - unexplained;
    return new Scores(smape(predicted, actual), squares, relativeSquares, relative, adjustedR2);
  }

  static double smape(double[] predicted, double[] actual) {
    double sum = 0;
    for (int i = 0; i < actual.length; i++) {
      double size = Math.abs(predicted[i]) + Math.abs(actual[i]);
      sum += size == 0 ? 0 : 2 * Math.abs(predicted[i] - actual[i]) / size;
    }
    return 100 * sum / actual.length;
  }
}
