package weft.scaling;

import java.util.OptionalDouble;
import java.util.function.DoublePredicate;

/** Finds the scale at which something starts to hold. */
final class Crossing {
  /** How far beyond the largest measured scale a model is followed, as a factor. */
  static final double REACH = 1024;

  private static final double STEP = Math.sqrt(2);
  private static final double PRECISION = 1e-6;

  private Crossing() {}

  /**
   * The first scale above {@code from}, which is positive, at which the condition holds.
   *
   * @param whole whether scales are whole numbers, as ranks are
   */
  static OptionalDouble first(double from, double to, boolean whole, DoublePredicate holds) {
    double low = from;
    while (low < to) {
      double high = Math.min(to, whole ? Math.ceil(low * STEP) : low * STEP);
      if (holds.test(high)) {
        return OptionalDouble.of(narrow(low, high, whole, holds));
      }
      low = high;
    }
    return OptionalDouble.empty();
  }

  private static double narrow(double fails, double holdsAt, boolean whole, DoublePredicate holds) {
    double low = fails;
    double high = holdsAt;
    while (high - low > Math.max(whole ? 1 : 0, PRECISION * high)) {
      double middle = whole ? Math.ceil(low / 2 + high / 2) : low / 2 + high / 2;
      if (middle >= high) {
        break;
      }
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  static boolean allWhole(Iterable<Double> scales) {
    for (double scale : scales) {
      if (scale != Math.rint(scale)) {
        return false;
      }
    }
    return true;
  }
}
