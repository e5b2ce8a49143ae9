package weft.fit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hipparchus.distribution.continuous.TDistribution;

/** Quantiles of Student's t distribution, kept because each costs more than a whole model. */
final class StudentT {
  /** Beyond this the quantile changes by under 1%. */
  private static final int MOST_FREEDOM = 100;

  private static final Map<Integer, Double> KNOWN = new ConcurrentHashMap<>();

  private StudentT() {}

  static double upperFivePercent(int freedom) {
    return KNOWN.computeIfAbsent(
        Math.min(freedom, MOST_FREEDOM),
        degrees -> new TDistribution(degrees).inverseCumulativeProbability(0.95));
  }
}
