package weft.merge;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import org.jspecify.annotations.Nullable;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.RowSink;
import weft.units.Human;

/** Turns matched ends into rows of {@code messages}, none of which arrives before it was sent. */
final class MessageWriter implements Matcher.Visitor {
  private final Int2IntMap hosts;
  private final ClockMap[] clocks;
  private final RowSink sink;
  private long clamped;
  private long worstNs;

  MessageWriter(Int2IntMap hosts, ClockMap[] clocks, RowSink sink) {
    this.hosts = hosts;
    this.clocks = clocks;
    this.sink = sink;
  }

  @Override
  public void visit(long @Nullable [] send, long @Nullable [] receive) {
    if (send != null) {
      write(send, send, receive);
    } else if (receive != null && !hosts.containsKey(End.high(receive[End.ENDPOINTS]))) {
      // A recorded sender accounts for its own messages, traced or in totals.
      write(receive, null, receive);
    }
  }

  void warnOfClamping() {
    if (clamped > 0) {
      sink.warn(
          ("%s would arrive up to %s before being sent, however the clocks are aligned, and now"
                  + " take no time; a clock was stepped, records were lost, or threads shared a tag")
              .formatted(Human.count(clamped, "message"), Human.seconds(worstNs / 1e9)));
    }
  }

  private void write(long[] known, long @Nullable [] send, long @Nullable [] receive) {
    int src = End.high(known[End.ENDPOINTS]);
    int dst = End.low(known[End.ENDPOINTS]);
    long sendNs = send == null ? Long.MIN_VALUE : aligned(src, send[End.POST_NS]);
    long recvNs = receive == null ? Long.MAX_VALUE : aligned(dst, receive[End.DONE_NS]);
    if (recvNs < sendNs) {
      clamped++;
      worstNs = Math.max(worstNs, sendNs - recvNs);
      recvNs = sendNs;
    }
    sink.add(
        new MessageRow(
            src,
            dst,
            send == null ? null : sendNs,
            receive == null ? null : recvNs,
            1,
            known[End.BYTES],
            End.low(known[End.COMM_AND_TAG]),
            End.high(known[End.COMM_AND_TAG]),
            MessageKind.P2P.label(),
            MessageRow.LOGICAL,
            call(send, End.POST_CALL),
            call(send, End.DONE_CALL),
            call(receive, End.POST_CALL),
            call(receive, End.DONE_CALL)));
  }

  private long aligned(int endpoint, long localNs) {
    int host = hosts.get(endpoint);
    return host == Evidence.NO_HOST ? localNs : clocks[host].applyAsLong(localNs);
  }

  private static @Nullable Long call(long @Nullable [] end, int field) {
    return end == null || end[field] == End.NO_CALL ? null : end[field];
  }
}
