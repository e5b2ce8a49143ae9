package weft.counters;

/** Takes the points of one series, in order of time. */
@FunctionalInterface
public interface Points {
  /** For a series that is not wanted. */
  Points IGNORED = (startNs, endNs, value) -> {};

  /**
   * The finite value from {@code startNs} to {@code endNs}; for a gauge the two are equal.
   * Intervals do not overlap. There is a gap where a counter is saturated or a ratio's divisor
   * stands still.
   */
  void add(long startNs, long endNs, double value);

  /** Follows the last point, also if there was none. */
  default void end(SeriesSummary summary) {}
}
