package weft.merge;

import java.util.Arrays;
import weft.merge.Envelope.Point;

/** The slope of a series by Theil and Sen's median, which a few outliers do not move. */
record Trend(double slope, double error) {
  private static final Trend UNKNOWN = new Trend(0, Double.POSITIVE_INFINITY);
  static final int MIN_POINTS = 5;

  /** Unknown if the points are few or no clock drifts so fast; flat if the scatter explains it. */
  static Trend of(Point[] points) {
    if (points.length < MIN_POINTS) {
      return UNKNOWN;
    }
    // Pairs half the series apart: near neighbours would add little but noise.
    int apart = points.length / 2;
    double[] slopes = new double[points.length - apart];
    Arrays.setAll(slopes, i -> slope(points[i], points[i + apart]));
    Arrays.sort(slopes);
    double slope = slopes[slopes.length / 2];
    if (Math.abs(slope) > Link.MAX_DRIFT) {
      return UNKNOWN;
    }
    double error = slopes[slopes.length * 3 / 4] - slopes[slopes.length / 4];
    return new Trend(Math.abs(slope) > error ? slope : 0, error);
  }

  private static double slope(Point a, Point b) {
    return (double) (b.valueNs() - a.valueNs()) / (b.timeNs() - a.timeNs());
  }
}
