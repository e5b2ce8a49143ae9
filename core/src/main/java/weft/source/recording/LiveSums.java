package weft.source.recording;

import weft.table.Api;

/** Running sums over one process's calls of one kind, in ticks, whose length is learnt later. */
final class LiveSums {
  /** {@code nested} calls ran inside another call. */
  record Kind(Api api, String name, boolean nested) {}

  final Kind kind;
  long calls;
  long ticks;
  long bytes = Records.NONE;

  LiveSums(Kind kind) {
    this.kind = kind;
  }

  void add(long moreCalls, long moreTicks, long moreBytes) {
    calls += moreCalls;
    ticks += moreTicks;
    bytes = Totals.sum(bytes, moreBytes);
  }
}
