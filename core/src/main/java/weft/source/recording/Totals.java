package weft.source.recording;

import weft.table.ProfileRow;

/** Sums over calls of one slot. */
final class Totals {
  long startNs = Long.MAX_VALUE;
  long endNs = Long.MIN_VALUE;
  long calls;
  long timeNs;
  long minNs = Long.MAX_VALUE;
  long maxNs;
  long bytes = Records.NONE;

  void add(Call call) {
    startNs = Math.min(startNs, call.startNs);
    endNs = Math.max(endNs, call.endNs);
    calls += call.count;
    timeNs += call.endNs - call.startNs;
    minNs = Math.min(minNs, call.count == 1 ? call.endNs - call.startNs : call.minNs);
    maxNs = Math.max(maxNs, call.count == 1 ? call.endNs - call.startNs : call.maxNs);
    bytes = sum(bytes, call.bytes);
  }

  /** Of two byte counts that may each be NONE. */
  static long sum(long bytes, long more) {
    return more < 0 ? bytes : Math.max(bytes, 0) + more;
  }

  /** With no calls, the row holds the bytes of receives that were posted in an earlier one. */
  ProfileRow row(int endpoint, Slot slot, boolean traced) {
    return new ProfileRow(
        endpoint,
        startNs,
        endNs,
        slot.api.label(),
        slot.name,
        slot.site,
        slot.file,
        calls,
        timeNs,
        calls == 0 ? null : minNs,
        calls == 0 ? null : maxNs,
        bytes < 0 ? null : bytes,
        slot.nested,
        traced);
  }
}
