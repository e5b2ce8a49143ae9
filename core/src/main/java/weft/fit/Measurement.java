package weft.fit;

import java.util.List;

/**
 * The repetitions measured at one point.
 *
 * @param point one coordinate for each parameter of the series, in its order
 */
public record Measurement(List<Double> point, List<Double> values) {
  public Measurement {
    point = List.copyOf(point);
    values = List.copyOf(values);
  }

  public double mean() {
    return Measure.MEAN.of(values);
  }
}
