package weft.fit;

import java.util.Arrays;
import java.util.List;

/** One of the basic modeler's hypotheses. The first product is always the constant's. */
@SuppressWarnings("ArrayRecordComponent")
record BasicFit(List<Product> products, double[] coefficients, Scores scores) {
  /** A term or constant smaller than this share of the measured values counts as absent. */
  static final double NEGLIGIBLE = 0.0005;

  static BasicFit constant(double[] y) {
    double mean = Points.mean(y);
    double[] predicted = new double[y.length];
    Arrays.fill(predicted, mean);
    Scores all = Errors.of(predicted, y, 0);
    // For a constant, Extra-P's RE is that of the last point that is not zero, with its sign.
    double lastError = 0;
    for (double value : y) {
      lastError = value == 0 ? lastError : Math.abs(mean - value) / value;
    }
    Scores scores = new Scores(all.smape(), all.rss(), all.relativeRss(), lastError, 1);
    return new BasicFit(List.of(Product.ONE), new double[] {mean}, scores);
  }

  /** Whether the term reaches a noticeable share of the measured value at some point. */
  static boolean contributes(double coefficient, double[] column, double[] y) {
    for (int i = 0; i < y.length; i++) {
      if (coefficient != 0 && !(Math.abs(coefficient * column[i] / y[i]) < NEGLIGIBLE)) {
        return true;
      }
    }
    return false;
  }
}
