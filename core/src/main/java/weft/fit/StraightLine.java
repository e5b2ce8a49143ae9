package weft.fit;

/** A weighted regression on one column that takes a point at a time, without allocating. */
final class StraightLine {
  // The triangular factor of [constant, column, target], kept by Givens rotations without roots.
  private double weight;
  private double meanX;
  private double meanY;
  private double spread;
  private double slope;
  private double residualSquares;

  /** Each argument is already multiplied by the point's weight, which the first one is. */
  void add(double one, double column, double target) {
    double x = column - one * meanX;
    double y = target - one * meanY;
    double grown = weight + one * one;
    double share = weight / grown;
    meanX += one * x / grown;
    meanY += one * y / grown;
    weight = grown;
    double widened = spread + share * x * x;
    double error = y - slope * x;
    if (widened == 0) {
      residualSquares += share * error * error;
    } else {
      residualSquares += share * spread / widened * error * error;
      slope += share * x * error / widened;
      spread = widened;
    }
  }

  /** Infinite if the column is undefined at a point. */
  double residualSquares() {
    return Double.isNaN(residualSquares) ? Double.POSITIVE_INFINITY : residualSquares;
  }
}
