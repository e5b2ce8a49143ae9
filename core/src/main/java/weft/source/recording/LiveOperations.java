package weft.source.recording;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Credits the bytes of a process's non-blocking receives to the calls that posted them. */
final class LiveOperations {
  private final Long2ObjectOpenHashMap<@Nullable LiveSums> posted = new Long2ObjectOpenHashMap<>(2);

  /** Threads are saved at different times, so an ending can come before its posting. */
  private final Long2LongOpenHashMap earlyBytes = new Long2LongOpenHashMap(2);

  /** {@code receiver} is null if the operation brings no bytes. */
  void post(long operation, @Nullable LiveSums receiver) {
    if (earlyBytes.containsKey(operation)) {
      credit(receiver, earlyBytes.remove(operation));
    } else {
      posted.put(operation, receiver);
    }
  }

  void end(long operation, long bytes) {
    if (posted.containsKey(operation)) {
      credit(posted.remove(operation), bytes);
    } else {
      earlyBytes.put(operation, bytes);
    }
  }

  private static void credit(@Nullable LiveSums receiver, long bytes) {
    if (receiver != null) {
      receiver.add(0, 0, bytes);
    }
  }
}
