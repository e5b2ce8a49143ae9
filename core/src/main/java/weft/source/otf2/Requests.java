package weft.source.otf2;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.source.Exchanges;

/**
 * Follows a process's non-blocking operations from the call that posted each to the call that ended
 * it. Threads are read one after another, so an ending can come before its posting.
 */
final class Requests {
  /** Past this many, the oldest counts as never ended, which keeps memory flat. */
  private static final int MAX_OPEN = 1 << 17;

  /** {@code order} tells apart the operations of one MPI_Startall. */
  record Posting(
      Call call, int order, Kind kind, Exchanges.@Nullable Channel channel, long bytes) {}

  enum Kind {
    SEND,
    RECEIVE,
    OTHER
  }

  /**
   * @param effect what to do with the posting, which is null if the trace lacks it
   */
  record Ending(Call call, boolean cancelled, Consumer<@Nullable Posting> effect) {}

  private final Long2ObjectLinkedOpenHashMap<Posting> open = new Long2ObjectLinkedOpenHashMap<>();
  private final Long2ObjectLinkedOpenHashMap<Ending> early = new Long2ObjectLinkedOpenHashMap<>();
  private final Outlet outlet;
  private final Doubts doubts;

  Requests(Outlet outlet, Doubts doubts) {
    this.outlet = outlet;
    this.doubts = doubts;
  }

  void post(long request, Posting posting) {
    posting.call().hold();
    Ending ending = early.isEmpty() ? null : early.get(request);
    if (ending != null
        && ending.call().thread != posting.call().thread
        && ending.call().endNs >= posting.call().startNs) {
      early.remove(request);
      close(posting, ending);
      return;
    }
    // EZTrace's ids are addresses, which come again.
    Posting replaced = open.put(request, posting);
    if (replaced != null) {
      close(replaced, null);
    } else if (open.size() > MAX_OPEN) {
      close(open.removeFirst(), null);
    }
  }

  void end(long request, Ending ending) {
    Posting posting = open.remove(request);
    if (posting != null) {
      close(posting, ending);
      return;
    }
    Ending replaced = early.put(request, ending);
    if (replaced != null) {
      replaced.effect().accept(null);
    } else if (early.size() > MAX_OPEN) {
      early.removeFirst().effect().accept(null);
    }
  }

  boolean isOpen(long request) {
    return open.containsKey(request);
  }

  void finish() {
    open.values().forEach(posting -> close(posting, null));
    early.values().forEach(ending -> ending.effect().accept(null));
  }

  private void close(Posting posting, @Nullable Ending ending) {
    Call post = posting.call();
    Long done = ending == null ? null : ending.call().seq;
    if (ending != null) {
      post.doneCall = done;
      ending.effect().accept(posting);
    } else if (posting.kind() == Kind.RECEIVE) {
      doubts.count(Doubts.Kind.OPEN_RECEIVE);
    }
    Exchanges.Channel channel = posting.channel();
    if (channel != null && (ending == null || !ending.cancelled())) {
      outlet.send(
          new Exchanges.Send(
              channel, post.startNs, posting.order(), posting.bytes(), post.seq, done));
    }
    post.release(outlet);
  }
}
