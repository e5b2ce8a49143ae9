package weft.perfetto;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Writes each thread's calls as nested slices, with an arrow for each message between two. */
final class CallTracks {
  private static final String SHOWN =
      "WITH shown AS NOT MATERIALIZED (SELECT * FROM calls"
          + " WHERE start_ns + duration_ns >= ? AND start_ns <= ? AND endpoint "
          + Layout.IS_SHOWN
          + ")";
  private static final String CALLS =
      """
      SELECT endpoint, thread, seq, parent, start_ns, duration_ns, api, name,
        bytes, site, file, comm, root, nullif(count, 1), unfinished
      FROM shown ORDER BY endpoint, thread, start_ns, seq
      """;

  /**
   * @param shortened calls that outlasted the call they began in, and end with it
   */
  record Counts(long slices, long arrows, long backwards, long shortened) {}

  private record OpenCall(long seq, long endNs, MessageEnds.Side received) {}

  private final Layout layout;
  private final Deque<OpenCall> stack = new ArrayDeque<>();
  private long slices;
  private long shortened;
  private Counts counts = new Counts(0, 0, 0, 0);

  private CallTracks(Layout layout) {
    this.layout = layout;
  }

  static long count(Dataset data, TimeRange range, Layout layout) {
    return data.list(Long.class, SHOWN + " SELECT count(*) FROM shown", selection(range, layout))
        .get(0);
  }

  static Counts write(Dataset data, TimeRange range, Layout layout) {
    CallTracks tracks = new CallTracks(layout);
    Object[] selection = selection(range, layout);
    data.query(
        ends ->
            data.query(
                calls -> tracks.write(calls, new MessageEnds(ends)), SHOWN + CALLS, selection),
        SHOWN + MessageEnds.QUERY,
        selection);
    return tracks.counts;
  }

  private static Object[] selection(TimeRange range, Layout layout) {
    return new Object[] {range.startNs(), range.endNs(), layout.shownEndpoints()};
  }

  private void write(ResultSet calls, MessageEnds ends) throws SQLException {
    boolean more = calls.next();
    while (more) {
      int endpoint = calls.getInt(1);
      int thread = calls.getInt(2);
      SliceWriter lane = layout.open(endpoint, thread);
      for (;
          more && calls.getInt(1) == endpoint && calls.getInt(2) == thread;
          more = calls.next()) {
        begin(lane, calls, ends.of(endpoint, calls.getLong(3)));
      }
      while (!stack.isEmpty()) {
        end(lane);
      }
    }
    counts = new Counts(slices, ends.arrows(), ends.backwards(), shortened);
  }

  private void begin(SliceWriter lane, ResultSet call, MessageEnds.OfCall messages)
      throws SQLException {
    long startNs = call.getLong(5);
    long endNs = startNs + call.getLong(6);
    Long parent = number(call, 4);
    while (!stack.isEmpty() && !encloses(stack.element(), startNs, endNs, parent)) {
      end(lane);
    }
    if (!stack.isEmpty() && endNs > stack.element().endNs()) {
      endNs = stack.element().endNs();
      shortened++;
    }
    addArguments(lane, call);
    addMessages(lane, messages.sent(), "to", "send_tag", "messages_sent");
    addMessages(lane, messages.received(), "from", "recv_tag", "messages_received");
    lane.begin(startNs, call.getString(7), call.getString(8), messages.sent().arrows());
    stack.push(new OpenCall(call.getLong(3), endNs, messages.received()));
    slices++;
  }

  /** At the very end of a call, only {@code parent} tells what is inside from what comes after. */
  private static boolean encloses(OpenCall open, long startNs, long endNs, @Nullable Long parent) {
    return startNs < open.endNs()
        || (endNs == open.endNs() && parent != null && parent == open.seq());
  }

  private void end(SliceWriter lane) {
    OpenCall call = stack.pop();
    // Within one nanosecond Perfetto goes by the file's order, in which the send may come later.
    lane.end(call.endNs() + (call.received().instant() ? 1 : 0), call.received().arrows());
  }

  private static void addArguments(SliceWriter lane, ResultSet call) throws SQLException {
    add(lane, "bytes", number(call, 9));
    add(lane, "site", call.getString(10));
    add(lane, "file", call.getString(11));
    add(lane, "comm", number(call, 12));
    add(lane, "root", number(call, 13));
    add(lane, "count", number(call, 14));
    if (call.getBoolean(15)) {
      lane.flag("unfinished");
    }
  }

  private void addMessages(
      SliceWriter lane, MessageEnds.Side side, String peerKey, String tagKey, String countKey) {
    if (side.messages() == 1) {
      add(lane, peerKey, layout.rank(side.peer()));
      add(lane, tagKey, side.tag());
    } else if (side.messages() > 1) {
      lane.argument(countKey, side.messages());
    }
  }

  private static void add(SliceWriter lane, String key, @Nullable Number value) {
    if (value != null) {
      lane.argument(key, value.longValue());
    }
  }

  private static void add(SliceWriter lane, String key, @Nullable String value) {
    if (value != null) {
      lane.argument(key, value);
    }
  }

  private static @Nullable Long number(ResultSet row, int column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? null : value;
  }
}
