package weft.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stretch of writing. Times count from the excerpt's start. */
record Burst(long startNs, long endNs, double bytes) {
  /** A pause ends a burst if it is longer than this share of the writing on either side of it. */
  private static final double PAUSE = 0.25;

  /**
   * The share of a burst in which buffers fill, and writes go faster than the storage takes them.
   */
  private static final double FILLING = 0.3;

  long durationNs() {
    return endNs - startNs;
  }

  /** Joins the slices between which there is no real pause. */
  static List<Burst> merged(List<Burst> slices) {
    List<Burst> bursts = new ArrayList<>();
    for (Burst slice : slices.stream().sorted(Comparator.comparingLong(Burst::startNs)).toList()) {
      Burst next = slice;
      while (!bursts.isEmpty() && bursts.get(bursts.size() - 1).runsInto(next)) {
        Burst last = bursts.remove(bursts.size() - 1);
        next = new Burst(last.startNs, Math.max(last.endNs, next.endNs), last.bytes + next.bytes);
      }
      bursts.add(next);
    }
    return bursts.stream().filter(burst -> burst.bytes >= 1).toList();
  }

  /** Of all the slices together, while any of them writes and once the buffers are full. */
  static double steadyBytesPerSecond(List<Burst> slices) {
    double bytes = 0;
    double timeNs = 0;
    for (Burst burst : merged(slices)) {
      long fromNs = burst.startNs + (long) (FILLING * burst.durationNs());
      timeNs += (double) (burst.endNs - fromNs + 1);
      for (Burst slice : slices) {
        long withinNs = Math.min(slice.endNs, burst.endNs) - Math.max(slice.startNs, fromNs) + 1;
        bytes += slice.bytes * Math.max(0, withinNs) / (slice.durationNs() + 1.0);
      }
    }
    return bytes * 1e9 / timeNs;
  }

  /** Whether the call may have met its bytes, of which buffers still hold some when it ends. */
  boolean touches(Call call) {
    return call.endNs >= startNs && call.startNs <= endNs + FILLING * durationNs();
  }

  private boolean runsInto(Burst next) {
    return next.startNs - endNs <= PAUSE * Math.max(durationNs(), next.durationNs());
  }
}
