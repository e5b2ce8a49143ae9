package weft.fit;

import java.util.List;
import java.util.stream.Stream;

/** Extra-P's search in one parameter: a constant plus one term, by leave-one-out SMAPE. */
final class BasicLineSearch {
  private static final List<Shape> WITH_NEGATIVE =
      Stream.concat(Shape.RISING.stream(), Shape.RISING.stream().map(Shape::inverse)).toList();

  private BasicLineSearch() {}

  static BasicFit search(int parameter, double[] x, double[] y, boolean negativeExponents) {
    BasicFit best = BasicFit.constant(y);
    if (best.scores().rss() == 0) {
      return best;
    }
    boolean logs = negativeExponents ? Points.min(x) > 1 : Points.min(x) >= 1;
    double[] column = new double[x.length];
    for (Shape shape : negativeExponents ? WITH_NEGATIVE : Shape.RISING) {
      if (shape.log() != 0 && !logs) {
        continue;
      }
      for (int i = 0; i < x.length; i++) {
        column[i] = shape.at(x[i]);
      }
      Scores scores = Errors.of(leaveOneOut(column, y), y, 1);
      if (Double.isFinite(scores.rss()) && scores.smape() < best.scores().smape()) {
        double[] line = line(column, y, -1);
        if (BasicFit.contributes(line[1], column, y)) {
          best = new BasicFit(List.of(Product.ONE, Product.of(parameter, shape)), line, scores);
        }
      }
    }
    return best;
  }

  private static double[] leaveOneOut(double[] column, double[] y) {
    double[] predicted = new double[y.length];
    for (int out = 0; out < y.length; out++) {
      double[] line = line(column, y, out);
      double least = Double.POSITIVE_INFINITY;
      for (int i = 0; i < y.length; i++) {
        least = i == out ? least : Math.min(least, y[i]);
      }
      boolean negligible = Math.abs(least == 0 ? line[0] : line[0] / least) < BasicFit.NEGLIGIBLE;
      predicted[out] = (negligible ? 0 : line[0]) + line[1] * column[out];
    }
    return predicted;
  }

  /** Intercept and slope through all points but one; the shortest pair if many fit equally. */
  private static double[] line(double[] column, double[] y, int out) {
    int count = out < 0 ? y.length : y.length - 1;
    double meanX = 0;
    double meanY = 0;
    for (int i = 0; i < y.length; i++) {
      meanX += i == out ? 0 : column[i];
      meanY += i == out ? 0 : y[i];
    }
    meanX /= count;
    meanY /= count;
    double spread = 0;
    double covariance = 0;
    for (int i = 0; i < y.length; i++) {
      double offset = i == out ? 0 : column[i] - meanX;
      spread += offset * offset;
      covariance += offset * (y[i] - meanY);
    }
    double slope = spread == 0 ? meanX * meanY / (1 + meanX * meanX) : covariance / spread;
    return new double[] {meanY - slope * meanX, slope};
  }
}
