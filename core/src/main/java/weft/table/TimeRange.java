package weft.table;

/** A stretch of time, from {@code startNs} up to and including {@code endNs}. */
public record TimeRange(long startNs, long endNs) {
  /** No limit on either side. */
  public static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  public long durationNs() {
    return Math.subtractExact(endNs, startNs);
  }
}
