package weft.fit;

import java.util.Collections;
import java.util.List;

/** How the repetitions at a point become one value. */
public enum Measure {
  MEAN,
  MEDIAN,
  MINIMUM,
  MAXIMUM;

  /** Reduces one or more values. */
  public double of(List<Double> values) {
    return switch (this) {
      case MEAN -> mean(values);
      case MEDIAN -> median(values);
      case MINIMUM -> Collections.min(values);
      case MAXIMUM -> Collections.max(values);
    };
  }

  /** Equal values give exactly that value, which a sum divided by the count does not. */
  private static double mean(List<Double> values) {
    double first = values.get(0);
    double offset = 0;
    for (double value : values) {
      offset += value / values.size() - first / values.size();
    }
    return first + offset;
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return sorted.get((sorted.size() - 1) / 2) / 2 + sorted.get(sorted.size() / 2) / 2;
  }
}
