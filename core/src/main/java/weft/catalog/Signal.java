package weft.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to derive a signal from the counters of a device.
 *
 * @param counters are added up; those that a device lacks are left out
 * @param divisors for a {@link Form#RATIO}, added up likewise
 */
public record Signal(
    String name,
    Form form,
    Unit unit,
    List<String> counters,
    List<String> divisors,
    String meaning,
    @Nullable Threshold threshold) {

  /** What is done with the counters. */
  public enum Form {
    /** Their increase per second. */
    RATE,
    /** Their increase over that of the divisors. */
    RATIO,
    /**
     * Their increase, in seconds or in cycles of the adapter's clock, over the time that passed.
     */
    TIME_SHARE,
    /** The value of a gauge. */
    LEVEL
  }

  Signal above(double value, String reading) {
    return new Signal(name, form, unit, counters, divisors, meaning, new Threshold(value, reading));
  }

  /** The same signal on devices that have other counters. */
  Signal from(String... others) {
    return new Signal(name, form, unit, List.of(others), divisors, meaning, threshold);
  }
}
