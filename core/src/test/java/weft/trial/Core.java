package weft.trial;

import it.unimi.dsi.fastutil.longs.LongArrayList;

/** A process's CPU, which other tasks take in slices, whatever the process is doing. */
final class Core {
  private final Dice dice;
  private double freeNs = 20e6;
  private double sliceNs = 40e3;
  private long sliceStartNs;
  private long sliceEndNs;

  /** The start and end of each slice before the present one, in turn. */
  private final LongArrayList past = new LongArrayList();

  Core(long seed) {
    dice = new Dice(seed);
    drawSlice();
  }

  /** Before the start: a rival runs {@code ratio} times as long as the process does. */
  void share(double ratio, double rivalSliceNs) {
    sliceNs = rivalSliceNs;
    freeNs = rivalSliceNs / ratio;
    sliceEndNs = 0;
    drawSlice();
  }

  /** When work that is ready at {@code nowNs} is done. Calls come in the order of time. */
  long finish(long nowNs, long workNs) {
    long atNs = nowNs;
    long leftNs = workNs;
    while (atNs + leftNs >= sliceStartNs) {
      leftNs -= Math.max(0, sliceStartNs - atNs);
      atNs = Math.max(atNs, sliceEndNs);
      past.add(sliceStartNs);
      past.add(sliceEndNs);
      drawSlice();
    }
    return atNs + leftNs;
  }

  long stolenNs(long untilNs) {
    long sum = Math.max(0, Math.min(untilNs, sliceEndNs) - sliceStartNs);
    for (int at = 0; at < past.size() && past.getLong(at) < untilNs; at += 2) {
      sum += Math.min(untilNs, past.getLong(at + 1)) - past.getLong(at);
    }
    return sum;
  }

  private void drawSlice() {
    sliceStartNs = sliceEndNs + 1 + (long) (freeNs * dice.between(0.3, 1.7));
    sliceEndNs = sliceStartNs + (long) (sliceNs * dice.between(0.7, 1.3));
  }
}
