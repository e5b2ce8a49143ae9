package weft.source.capture;

import weft.table.TimeRange;

/** Equal bins of time, counted from the first frame, whose width doubles on demand. */
final class TimeBins {
  /** The bins in use, which include bin 0, are never more than this. */
  static final int MOST = 512;

  private static final int NARROWEST_SHIFT = 10;

  private long originNs;
  private int shift = NARROWEST_SHIFT;
  private long lowest;
  private long highest;

  /** To be called before all else. */
  void startAt(long firstFrameNs) {
    originNs = firstFrameNs;
  }

  /** Takes this time's bin into use, and says whether the bins are still few enough. */
  boolean include(long timeNs) {
    long bin = (timeNs - originNs) >> shift;
    lowest = Math.min(lowest, bin);
    highest = Math.max(highest, bin);
    return highest - lowest < MOST;
  }

  /** Negative for a frame that is stamped earlier than the first. */
  int of(long timeNs) {
    return (int) ((timeNs - originNs) >> shift);
  }

  long count() {
    return highest - lowest + 1;
  }

  /** Doubles the width: bin n becomes bin n >> 1. */
  void widen() {
    shift++;
    lowest >>= 1;
    highest >>= 1;
  }

  /** No earlier than the capture. */
  long startNs(int bin, TimeRange span) {
    return Math.max(span.startNs(), originNs + ((long) bin << shift));
  }

  long endNs(int bin) {
    return originNs + ((bin + 1L) << shift);
  }
}
