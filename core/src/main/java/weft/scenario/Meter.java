package weft.scenario;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import weft.sim.Transfer;

/** Measures one job over the window. Every operation that begins there is seen to its end. */
final class Meter {
  private final int index;
  private final Job job;
  private final Window window;
  private final Observer observer;
  private final LongArrayList durationsNs = new LongArrayList();

  /** Of those that reach into the window. They stand in if none is short enough to begin there. */
  private final LongArrayList earlyNs = new LongArrayList();

  private double bytes;
  private int unfinished;

  Meter(int index, Job job, Window window, Observer observer) {
    this.index = index;
    this.job = job;
    this.window = window;
    this.observer = observer;
  }

  void began(long startNs) {
    unfinished += startNs < window.endNs() ? 1 : 0;
  }

  void ended(int rank, int number, long startNs, long endNs) {
    if (startNs < window.endNs()) {
      unfinished--;
      if (startNs >= window.startNs()) {
        durationsNs.add(endNs - startNs);
      } else if (endNs > window.startNs()) {
        earlyNs.add(endNs - startNs);
      }
    }
    observer.operation(new Operation(index, rank, number, startNs, endNs));
  }

  /** A transfer counts with the share of its time that lies in the window. */
  void completed(int task, int number, Transfer transfer) {
    if (transfer.from() != task && job.pattern() != Pattern.READ) {
      return;
    }
    long withinNs =
        Math.min(transfer.deliveredNs(), window.endNs())
            - Math.max(transfer.postedNs(), window.startNs());
    if (withinNs > 0) {
      bytes += (double) transfer.bytes() * withinNs / transfer.durationNs();
    }
    observer.transfer(index, number, transfer);
  }

  boolean isDone() {
    return unfinished == 0;
  }

  Outcome outcome() {
    LongArrayList measured = durationsNs.isEmpty() ? earlyNs : durationsNs;
    return Outcome.of(job, measured.toLongArray(), bytes * 1e9 / window.durationNs());
  }
}
