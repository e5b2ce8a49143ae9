package weft.perfetto;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongLists;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Hands each call the messages that it sent or received, from a query in the order of the calls.
 */
final class MessageEnds {
  /** Follows the definition of {@code shown} in {@link CallTracks}. */
  static final String QUERY =
      """
      , joined AS MATERIALIZED (
        SELECT row_number() OVER () AS id, src, dst, tag,
          s.thread AS send_thread, s.start_ns AS send_start, s.seq AS send_seq,
          r.thread AS recv_thread, r.start_ns AS recv_start, r.seq AS recv_seq,
          sign(r.start_ns + r.duration_ns - s.start_ns) AS direction
        FROM messages
        LEFT JOIN shown s ON s.endpoint = src AND s.seq = send_call
        LEFT JOIN shown r ON r.endpoint = dst AND r.seq = recv_done_call)
      SELECT endpoint, seq, sends, peer, tag, id, direction FROM (
        SELECT src AS endpoint, send_thread AS thread, send_start AS start_ns, send_seq AS seq,
          true AS sends, dst AS peer, tag, id, direction
        FROM joined WHERE send_seq IS NOT NULL
        UNION ALL
        SELECT dst, recv_thread, recv_start, recv_seq, false, src, tag, id, direction
        FROM joined WHERE recv_seq IS NOT NULL)
      ORDER BY endpoint, thread, start_ns, seq
      """;

  /** What one call sent, or what it received. */
  static final class Side {
    private long messages;
    private int peer;
    private @Nullable Integer tag;
    private LongList arrows = LongLists.EMPTY_LIST;
    private boolean instant;

    long messages() {
      return messages;
    }

    /** The endpoint at the other end of the last message. */
    int peer() {
      return peer;
    }

    @Nullable Integer tag() {
      return tag;
    }

    LongList arrows() {
      return arrows;
    }

    /** Whether an arrow ends in the nanosecond in which it began. */
    boolean instant() {
      return instant;
    }
  }

  record OfCall(Side sent, Side received) {}

  private static final OfCall NONE = new OfCall(new Side(), new Side());

  private final ResultSet rows;
  private boolean more;
  private long arrows;
  private long backwards;

  MessageEnds(ResultSet rows) throws SQLException {
    this.rows = rows;
    more = rows.next();
  }

  /** To be asked of every shown call, in order. */
  OfCall of(int endpoint, long seq) throws SQLException {
    OfCall ends = NONE;
    for (; more && rows.getInt(1) == endpoint && rows.getLong(2) == seq; more = rows.next()) {
      if (ends.equals(NONE)) {
        ends = new OfCall(new Side(), new Side());
      }
      boolean sends = rows.getBoolean(3);
      add(sends ? ends.sent() : ends.received(), sends);
    }
    return ends;
  }

  long arrows() {
    return arrows;
  }

  /** Messages with no arrow, because the receiving call ended before the sending one began. */
  long backwards() {
    return backwards;
  }

  private void add(Side side, boolean sends) throws SQLException {
    side.messages++;
    side.peer = rows.getInt(4);
    side.tag = rows.getObject(5, Integer.class);
    int direction = rows.getInt(7);
    if (rows.wasNull()) {
      return;
    }
    if (direction < 0) {
      backwards += sends ? 1 : 0;
      return;
    }
    if (side.arrows.isEmpty()) {
      side.arrows = new LongArrayList(1);
    }
    side.arrows.add(rows.getLong(6));
    side.instant |= direction == 0;
    arrows += sends ? 1 : 0;
  }
}
