package weft.source.otf2;

import java.util.concurrent.TimeUnit;

/** Turns a trace's ticks into nanoseconds. The tick {@code firstTick} is at {@code firstNs}. */
record Clock(long ticksPerSecond, long firstTick, long firstNs) {
  private static final long NS_PER_S = 1_000_000_000;

  /** Where a trace without a date starts: late enough that no aligned time is negative. */
  private static final long UNDATED_NS = TimeUnit.HOURS.toNanos(1);

  /** No host has been up for this long, so a clock that reads more counts from the epoch. */
  private static final long YEAR_2001_S = 1_000_000_000;

  private static final long YEAR_2096_S = 4_000_000_000L;
  private static final double LONGEST_TRACE_NS = 366 * 86_400e9;

  /** For a trace that has lost its own. */
  static final Clock ASSUMED = new Clock(NS_PER_S, 0, UNDATED_NS);

  static Clock read(Records in) throws Damage {
    long ticksPerSecond = in.number();
    long firstTick = in.number();
    in.number(); // length, which EZTrace takes from one rank
    in.require(ticksPerSecond > 0);
    long dateNs = in.hasMore() ? in.number() : Definitions.UNDEFINED;
    long firstS = firstTick / ticksPerSecond;
    if (!isDate(dateNs / NS_PER_S)) {
      double fractionNs = (double) (firstTick % ticksPerSecond) * 1e9 / (double) ticksPerSecond;
      dateNs = isDate(firstS) ? firstS * NS_PER_S + Math.round(fractionNs) : UNDATED_NS;
    }
    return new Clock(ticksPerSecond, firstTick, dateNs);
  }

  boolean isPlausible(long tick) {
    return Math.abs(sinceFirstNs(tick)) < LONGEST_TRACE_NS;
  }

  long nanoseconds(long tick) {
    return firstNs + Math.round(sinceFirstNs(tick));
  }

  private double sinceFirstNs(long tick) {
    return (double) (tick - firstTick) * (1e9 / (double) ticksPerSecond);
  }

  private static boolean isDate(long seconds) {
    return seconds >= YEAR_2001_S && seconds < YEAR_2096_S;
  }
}
