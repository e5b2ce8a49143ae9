package weft.source.recording;

import org.jspecify.annotations.Nullable;

/** What one pass makes of one process. Communicators and peers are the run's ids, or NONE. */
interface Outlet {
  /** The text for a return address. */
  @Nullable String site(long address);

  /** A traced call, once all is known of it. */
  void call(Call call);

  /** Calls that were counted and not traced. */
  void totals(Slot slot, Totals totals);

  /** One end of a point-to-point message. {@code done} is null if no traced call completed it. */
  default void messageEnd(Effect end, Call post, int order, @Nullable Call done) {}

  /** Sends or receives that were not traced, and took their turn at {@code timeNs}. */
  default void skipped(Effect ends, long timeNs, long count) {}

  default void sync(
      int comm, long ordinal, long enterNs, long exitNs, boolean awaited, boolean waits) {}

  /** Traffic that needs no matching: sends in total, and collective and one-sided transfers. */
  void traffic(Effect effect, long timeNs, long count, @Nullable Call call);

  void finish(long startNs, long endNs, @Nullable String stoppedIn);
}
