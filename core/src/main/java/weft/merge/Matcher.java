package weft.merge;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import weft.source.Exchanges;

/** Pairs the n-th send of each channel with its n-th receive, by sorting both and joining them. */
final class Matcher implements AutoCloseable {
  /**
   * Takes a traced send, a traced receive or both, as {@link End} records that it must not keep.
   */
  interface Visitor {
    void visit(long @Nullable [] send, long @Nullable [] receive);
  }

  private final Sorter sends;
  private final Sorter receives;
  private final long[] end = new long[End.RECEIVE_WIDTH];

  Matcher(Path scratch, int chunkRecords) {
    sends = new Sorter(scratch, End.SEND_WIDTH, End.KEY_FIELDS, chunkRecords);
    receives = new Sorter(scratch, End.RECEIVE_WIDTH, End.KEY_FIELDS, chunkRecords);
  }

  void add(Exchanges.Send send) {
    post(send.channel(), send.postNs(), send.call(), send.order(), send.bytes());
    Long doneCall = send.doneCall();
    end[End.DONE_CALL] = doneCall == null ? End.NO_CALL : doneCall;
    sends.add(end);
  }

  void add(Exchanges.Receive receive) {
    post(receive.channel(), receive.postNs(), receive.postCall(), receive.order(), receive.bytes());
    end[End.DONE_CALL] = receive.doneCall();
    end[End.DONE_NS] = receive.doneNs();
    receives.add(end);
  }

  void add(Exchanges.Skip skip) {
    if (skip.count() > 0) {
      post(skip.channel(), skip.postNs(), End.SKIP, 0, skip.count());
      (skip.sends() ? sends : receives).add(end);
    }
  }

  /** Visits every traced end once, channel by channel. May be repeated. */
  void match(Visitor visitor) {
    Turns send = new Turns(sends.sorted());
    Turns receive = new Turns(receives.sorted());
    while (send.left > 0 || receive.left > 0) {
      int side = send.left == 0 ? 1 : receive.left == 0 ? -1 : send.compareChannel(receive);
      long[] tracedSend = side <= 0 ? send.traced() : null;
      long[] tracedReceive = side >= 0 ? receive.traced() : null;
      if (tracedSend != null || tracedReceive != null) {
        visitor.visit(tracedSend, tracedReceive);
      }
      long turns =
          side < 0 ? send.left : side > 0 ? receive.left : Math.min(send.left, receive.left);
      if (side <= 0) {
        send.take(turns);
      }
      if (side >= 0) {
        receive.take(turns);
      }
    }
  }

  @Override
  public void close() {
    try (sends) {
      receives.close();
    }
  }

  private void post(Exchanges.Channel channel, long postNs, long call, int order, long bytes) {
    end[End.ENDPOINTS] = End.pack(channel.src(), channel.dst());
    end[End.COMM_AND_TAG] = End.pack(channel.comm(), channel.tag());
    end[End.POST_NS] = postNs;
    end[End.POST_CALL] = call;
    end[End.ORDER] = order;
    end[End.BYTES] = bytes;
  }

  /** One side's ends, where a skip lasts for as many turns as it counts. */
  private static final class Turns {
    private final Sorter.Cursor cursor;

    /** Turns left in the current end; 0 after the last. */
    private long left;

    Turns(Sorter.Cursor cursor) {
      this.cursor = cursor;
      load();
    }

    long @Nullable [] traced() {
      return cursor.record()[End.POST_CALL] == End.SKIP ? null : cursor.record();
    }

    int compareChannel(Turns other) {
      long[] mine = cursor.record();
      long[] theirs = other.cursor.record();
      int field = mine[End.ENDPOINTS] != theirs[End.ENDPOINTS] ? End.ENDPOINTS : End.COMM_AND_TAG;
      return Long.compare(mine[field], theirs[field]);
    }

    void take(long turns) {
      left -= turns;
      if (left == 0) {
        cursor.advance();
        load();
      }
    }

    private void load() {
      if (cursor.hasRecord()) {
        left = traced() == null ? cursor.record()[End.BYTES] : 1;
      }
    }
  }
}
