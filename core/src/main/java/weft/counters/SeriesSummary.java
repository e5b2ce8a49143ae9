package weft.counters;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A series over the whole run. What is unknown or does not apply is null.
 *
 * @param last the last reading; for a ratio, its last point
 * @param total the increase; for a ratio, the ratio of the whole run's increases
 * @param mean the increase per second; for a ratio, the same as {@code total}
 * @param peak the highest point
 * @param shareAbove how much of the time, or of a ratio's divisor, was above the threshold
 * @param resets how often a counter started again from zero
 * @param saturated whether a counter stuck at its limit, which makes the rest lower bounds
 */
public record SeriesSummary(
    Series series,
    @Nullable BigDecimal last,
    @Nullable BigDecimal total,
    @Nullable Double mean,
    @Nullable Double peak,
    double shareAbove,
    int resets,
    boolean saturated) {

  /** Whether there is nothing to see: no increase, no level and no saturation. */
  public boolean idle() {
    BigDecimal amount = series.kind() == Series.Kind.GAUGE ? last : total;
    return !saturated && (amount == null || amount.signum() == 0) && (peak == null || peak == 0);
  }
}
