package weft.exposure;

import org.hipparchus.distribution.continuous.NormalDistribution;

/** A ratio, and its standard error. */
record Evidence(double value, double standardError) {
  /** How often chance alone may single out any of the groups. */
  private static final double FALSE_ALARMS = 0.01;

  /** The {@link #z} from which one of so many groups stands out. */
  static double bar(int groups) {
    return new NormalDistribution()
        .inverseCumulativeProbability(1 - FALSE_ALARMS / Math.max(1, groups));
  }

  /** Standard errors above 1. */
  double z() {
    return standardError > 0 ? (value - 1) / standardError : 0;
  }

  Ratio ratio() {
    return Ratio.around(value, standardError);
  }
}
