package weft.sim;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Matches one task's receives with the sends to it. They are matched when posted, so none overtakes
 * another, whatever ways their packets take.
 */
final class Mailbox {
  /** A send and its receive, of which one may be still to come. */
  static final class Match {
    static final long NO_REQUEST = -1;

    long receiveRequest = NO_REQUEST;

    /** Null until it is delivered. */
    @Nullable Transfer transfer;
  }

  /** By sender and tag. A queue holds only sends or only receives, and is never empty. */
  private final Long2ObjectMap<Queue<Match>> unmatched = new Long2ObjectOpenHashMap<>(1);

  Match send(int from, int tag) {
    return match(from, tag, false);
  }

  Match receive(int from, int tag, long request) {
    Match match = match(from, tag, true);
    match.receiveRequest = request;
    return match;
  }

  private Match match(int from, int tag, boolean isReceive) {
    long key = (long) from << Integer.SIZE | Integer.toUnsignedLong(tag);
    Queue<Match> queue = unmatched.computeIfAbsent(key, first -> new ArrayDeque<>(1));
    if (queue.isEmpty() || (queue.element().receiveRequest != Match.NO_REQUEST) == isReceive) {
      Match match = new Match();
      queue.add(match);
      return match;
    }
    if (queue.size() == 1) {
      unmatched.remove(key);
    }
    return queue.remove();
  }
}
