package weft.diagnose.time;

import java.util.Arrays;
import weft.run.Dataset;

/**
 * Cuts a trace into windows of time with about equally many calls, so that memory does not grow
 * with its length. A call is counted in the window in which it ends. Each window also sees the end
 * of the one before, to follow waits back into it.
 */
final class Windows {
  private static final int MARKS_PER_WINDOW = 256;
  private static final int MARGIN_MARKS = 16;

  /** The ends of a random sample of calls, in order. */
  private final long[] marksNs;

  private final Search marks;
  private final long[] endsNs;
  private final long callsPerMark;

  private Windows(long[] marksNs, long callsPerMark) {
    this.marksNs = marksNs;
    marks = new Search(marksNs, marksNs.length);
    this.callsPerMark = callsPerMark;
    endsNs = new long[Math.max(1, Math.round((float) marksNs.length / MARKS_PER_WINDOW))];
    Arrays.setAll(endsNs, w -> w + 1 < endsNs.length ? marksNs[lastMark(w)] : Long.MAX_VALUE);
  }

  static Windows of(Dataset data, Job job, int callsPerWindow) {
    long callsPerMark = Math.max(1, callsPerWindow / MARKS_PER_WINDOW);
    String sql =
        """
        SELECT start_ns + duration_ns FROM calls
        WHERE %s AND hash(seq * 1000003 + endpoint) %% %d = 0 ORDER BY 1
        """
            .formatted(job.owns("endpoint"), callsPerMark);
    return new Windows(
        data.list(Long.class, sql).stream().mapToLong(Long::longValue).toArray(), callsPerMark);
  }

  int count() {
    return endsNs.length;
  }

  /** The window counts the calls that end after this, up to and including {@link #endNs}. */
  long startNs(int window) {
    return window == 0 ? Long.MIN_VALUE : endsNs[window - 1];
  }

  long endNs(int window) {
    return endsNs[window];
  }

  /** The window sees the calls that end after this. */
  long seenFromNs(int window) {
    if (window == 0 || window == count()) {
      return window == 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return marksNs[lastMark(window - 1) - MARGIN_MARKS];
  }

  /** Gives the window of a moment. */
  Search finder() {
    return new Search(endsNs, endsNs.length);
  }

  /** The last window that sees a moment, given the one that it is in. */
  int lastSeeing(int own, long ns) {
    int window = own;
    while (seenFromNs(window + 1) < ns) {
      window++;
    }
    return window;
  }

  /** Numbers stretches of about so many calls. Their bounds are random, so no loop keeps step. */
  long stretch(long ns, long calls) {
    return marks.firstAtLeast(ns) / Math.max(1, calls / callsPerMark);
  }

  private static int lastMark(int window) {
    return (window + 1) * MARKS_PER_WINDOW - 1;
  }
}
