package weft.sim;

import weft.WeftException;

/** The simulator counts picoseconds, so that the times of packets add up without drift. */
final class Time {
  static final long PS_PER_NS = 1000;

  private static final double PS_PER_SECOND = 1e12;

  /** Thirty days; a few such spans still add up within a long. */
  static final long LATEST_PS = 30 * 86_400 * (long) PS_PER_SECOND;

  private Time() {}

  static long toNs(long ps) {
    return (ps + PS_PER_NS / 2) / PS_PER_NS;
  }

  static long ofNs(long ns) {
    return Math.min(ns, LATEST_PS / PS_PER_NS + 1) * PS_PER_NS;
  }

  static double psPerByte(double bytesPerSecond) {
    return PS_PER_SECOND / bytesPerSecond;
  }

  /** Rounded up, so that nothing beats its rate. */
  static long toMove(long bytes, double psPerByte) {
    return (long) Math.ceil(Math.min(bytes * psPerByte, LATEST_PS + PS_PER_SECOND));
  }

  static void check(long ps) {
    if (ps > LATEST_PS) {
      throw new WeftException(
          "the simulation would pass 30 days; check its sizes, rates and times");
    }
  }
}
