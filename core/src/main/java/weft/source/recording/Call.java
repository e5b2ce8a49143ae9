package weft.source.recording;

/** A traced call while it is being pieced together. A number that is not known is NONE. */
final class Call {
  final Slot slot;
  final int thread;
  final long seq;
  final long parent;
  final long startNs;
  long endNs;
  long bytes = Records.NONE;
  int comm = Records.NONE;
  int root = Records.NONE;
  long doneCall = Records.NONE;
  boolean unfinished;

  /** Operations that it posted and that have not ended. Its row waits for them. */
  int pending;

  /** Above 1 for folded calls, which alone have a shortest and a longest. */
  long count = 1;

  long minNs;
  long maxNs;

  Call(Slot slot, int thread, long seq, long parent, long startNs) {
    this.slot = slot;
    this.thread = thread;
    this.seq = seq;
    this.parent = parent;
    this.startNs = startNs;
    this.endNs = startNs;
  }
}
