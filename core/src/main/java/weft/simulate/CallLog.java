package weft.simulate;

import org.jspecify.annotations.Nullable;
import weft.table.CallRow;
import weft.table.ProfileRow;
import weft.table.RowSink;

/** Writes the calls of one kind that one rank makes, and at the end their totals. */
final class CallLog {
  /**
   * What the calls of a job have in common.
   *
   * @param site the job's name, which tells apart jobs that make the same call
   */
  record Style(CallKind kind, int thread, String site, @Nullable Integer comm) {}

  private final int endpoint;
  private final Style style;
  private final RowSink sink;
  private long calls;
  private long timeNs;
  private long minNs = Long.MAX_VALUE;
  private long maxNs;
  private long allBytes;

  CallLog(int endpoint, Style style, RowSink sink) {
    this.endpoint = endpoint;
    this.style = style;
    this.sink = sink;
  }

  long calls() {
    return calls;
  }

  void add(long seq, long startNs, long endNs, long bytes, boolean unfinished) {
    long durationNs = endNs - startNs;
    sink.add(
        new CallRow(
            endpoint,
            style.thread,
            seq,
            null,
            null,
            startNs,
            durationNs,
            1,
            style.kind.api().label(),
            style.kind.name(),
            style.site,
            bytes,
            style.comm,
            null,
            null,
            unfinished));
    calls++;
    timeNs += durationNs;
    minNs = Math.min(minNs, durationNs);
    maxNs = Math.max(maxNs, durationNs);
    allBytes += bytes;
  }

  void finish(long endNs) {
    if (calls > 0) {
      sink.add(
          new ProfileRow(
              endpoint,
              0L,
              endNs,
              style.kind.api().label(),
              style.kind.name(),
              style.site,
              null,
              calls,
              timeNs,
              minNs,
              maxNs,
              allBytes,
              false,
              true));
    }
  }
}
