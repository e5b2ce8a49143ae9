package weft.diagnose.time;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.Futures;
import weft.run.Dataset;

/** A job's calls and messages, read once and sorted into windows. Ranks go by their position. */
final class Trace implements AutoCloseable {
  static final int NONE = -1;

  // The columns of a call.
  static final int RANK = 0;
  static final int TYPE = 1;
  static final int SEQ = 2;
  static final int START = 3;
  static final int DURATION = 4;
  static final int BYTES = 5;
  static final int COMM = 6;
  static final int ROOT = 7;
  static final int DONE = 8;

  /** Zero for a call that never returned. */
  static final int COUNT = 9;

  static final int CALL_COLUMNS = 10;
  private static final int MESSAGE_COLUMNS = 10;

  /** System calls count as I/O if they name a file. */
  private static final String COUNTED =
      "api <> 'region' AND (api <> 'syscall' OR file IS NOT NULL)";

  /** MPI-IO calls name a file where others name a communicator. */
  private static final String CALLS =
      """
      SELECT endpoint, (hash(name, site) >> 1)::BIGINT, seq, start_ns, duration_ns,
        coalesce(bytes, 0),
        CASE WHEN api = 'mpiio' THEN -2 - (hash(file) >> 34)::INTEGER ELSE coalesce(comm, -1) END,
        coalesce(root, -1), coalesce(done_call, -1), CASE WHEN unfinished THEN 0 ELSE count END,
        thread
      FROM calls WHERE %s AND %s
      """;

  private static final String MESSAGES =
      """
      SELECT src, dst, send_ns, coalesce(recv_ns, send_ns), bytes, coalesce(send_call, -1),
        coalesce(send_done_call, -1), coalesce(recv_post_call, -1), coalesce(recv_done_call, -1),
        CASE WHEN recv_ns IS NULL THEN 0 WHEN origin = 'simulated' THEN 2 ELSE 1 END
      FROM messages WHERE kind = 'p2p' AND count = 1 AND send_ns IS NOT NULL AND %s AND %s
      """;

  /**
   * The four calls are {@code seq} values, or {@link #NONE}.
   *
   * @param exact {@code doneNs} is when the data arrived, as only a simulator knows
   */
  record Message(
      int src,
      int dst,
      long sentNs,
      long doneNs,
      long bytes,
      long sendCall,
      long sendDoneCall,
      long postCall,
      long doneCall,
      boolean received,
      boolean exact) {}

  private record Named(long key, String api, String name, @Nullable String site) {}

  final Job job;
  final Windows windows;
  final List<CallType> types = new ArrayList<>(List.of(CallType.EXIT));
  private final Int2IntOpenHashMap positions = new Int2IntOpenHashMap();

  /** Those of the lower half of the ranks and of the upper, which are read side by side. */
  private final Shelf[] calls;

  private final Shelf messages;
  private final AtomicLong transfers = new AtomicLong();

  /** For each rank, the end of the last call that the next window does not see. */
  private final long[] beforeNs;

  Trace(Job job, Windows windows) {
    this.job = job;
    this.windows = windows;
    calls =
        new Shelf[] {
          new Shelf(windows.count(), CALL_COLUMNS), new Shelf(windows.count(), CALL_COLUMNS)
        };
    messages = new Shelf(windows.count(), MESSAGE_COLUMNS);
    beforeNs = job.ranks().stream().mapToLong(Rank::startNs).toArray();
    positions.defaultReturnValue(NONE);
    job.ranks().forEach(rank -> positions.put(rank.endpoint(), positions.size()));
  }

  void read(Dataset data, Coverage coverage) {
    String owned = job.owns("endpoint");
    Long2IntOpenHashMap typeIds = new Long2IntOpenHashMap();
    String named =
        "SELECT (hash(name, site) >> 1)::BIGINT, min(api), name, site FROM calls"
            + " WHERE api <> 'region' AND %s GROUP BY name, site ORDER BY name, site";
    for (Named one : data.list(Named.class, named.formatted(owned))) {
      typeIds.put(one.key, types.size());
      types.add(CallType.of(one.api, new Place(one.name, one.site)));
    }
    int[] threads =
        job.ranks().stream()
            .mapToInt(rank -> coverage.threads().getOrDefault(rank.endpoint(), 0))
            .toArray();
    String sql = MESSAGES.formatted(job.owns("src"), job.owns("dst"));
    Futures.await(
        CompletableFuture.allOf(
            CompletableFuture.runAsync(() -> data.query(this::readMessages, sql)),
            CompletableFuture.runAsync(() -> readHalf(data, 0, typeIds, threads)),
            CompletableFuture.runAsync(() -> readHalf(data, 1, typeIds, threads))));
  }

  /** The position of an endpoint among the job's ranks, or {@link #NONE}. */
  int position(int endpoint) {
    return positions.get(endpoint);
  }

  /** Messages and parts in collectives. */
  long transfers() {
    return transfers.get();
  }

  /** Each rank's calls. Windows must be asked for in order. */
  Timeline[] timelines(int window) {
    Timeline[] lines = new Timeline[beforeNs.length];
    for (int half = 0; half < calls.length; half++) {
      addTimelines(window, half, lines);
    }
    return lines;
  }

  private void addTimelines(int window, int half, Timeline[] lines) {
    long[] rows = calls[half].rows(window);
    int[] counts = new int[beforeNs.length];
    for (int at = 0; at < rows.length; at += CALL_COLUMNS) {
      counts[(int) rows[at + RANK]]++;
    }
    int[][] offsets = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int at = rows.length - CALL_COLUMNS; at >= 0; at -= CALL_COLUMNS) {
      int rank = (int) rows[at + RANK];
      offsets[rank][--counts[rank]] = at;
    }
    for (int rank = firstOf(half); rank < firstOf(half + 1); rank++) {
      Timeline line = new Timeline(rank, rows, offsets[rank], types, beforeNs[rank]);
      line.countOnly(windows.startNs(window), windows.endNs(window));
      beforeNs[rank] = line.computeStartNs(line.endingAfter(windows.seenFromNs(window + 1)));
      lines[rank] = line;
    }
  }

  /** Those sent or received while the window sees. */
  void forEachMessage(int window, Consumer<Message> action) {
    long[] rows = messages.rows(window);
    for (int at = 0; at < rows.length; at += MESSAGE_COLUMNS) {
      action.accept(
          new Message(
              (int) rows[at],
              (int) rows[at + 1],
              rows[at + 2],
              rows[at + 3],
              rows[at + 4],
              rows[at + 5],
              rows[at + 6],
              rows[at + 7],
              rows[at + 8],
              rows[at + 9] > 0,
              rows[at + 9] > 1));
    }
  }

  @Override
  public void close() {
    Shelf lower = calls[0];
    try (messages;
        lower) {
      calls[1].close();
    }
  }

  private int firstOf(int half) {
    return half * beforeNs.length / calls.length;
  }

  private void readHalf(Dataset data, int half, Long2IntOpenHashMap typeIds, int[] threads) {
    List<Rank> ranks = job.ranks().subList(firstOf(half), firstOf(half + 1));
    String owned = new Job(job.run(), job.name(), ranks, job.range()).owns("endpoint");
    data.query(
        rows -> readCalls(rows, calls[half], typeIds, threads), CALLS.formatted(COUNTED, owned));
    Search finder = windows.finder();
    for (Rank rank : ranks) {
      int at = position(rank.endpoint());
      long[] exit = {at, 0, Long.MAX_VALUE, rank.endNs(), 0, 0, NONE, NONE, NONE, 1};
      shelve(exit, calls[half], finder);
    }
  }

  private void readCalls(ResultSet rows, Shelf shelf, Long2IntOpenHashMap typeIds, int[] threads)
      throws SQLException {
    Search finder = windows.finder();
    long collectives = 0;
    long[] row = new long[CALL_COLUMNS];
    while (rows.next()) {
      int rank = position(rows.getInt(RANK + 1));
      if (rows.getInt(CALL_COLUMNS + 1) == threads[rank]) {
        row[RANK] = rank;
        row[TYPE] = typeIds.get(rows.getLong(TYPE + 1));
        row[SEQ] = rows.getLong(SEQ + 1);
        row[START] = rows.getLong(START + 1);
        row[DURATION] = Math.max(0, rows.getLong(DURATION + 1));
        row[COUNT] = rows.getLong(COUNT + 1);
        boolean meets = types.get((int) row[TYPE]).meets() != CallType.Meets.NOBODY;
        row[BYTES] = meets ? rows.getLong(BYTES + 1) : 0;
        row[COMM] = meets ? rows.getInt(COMM + 1) : NONE;
        row[ROOT] = meets ? rows.getInt(ROOT + 1) : NONE;
        row[DONE] = meets ? rows.getLong(DONE + 1) : NONE;
        collectives += meets ? 1 : 0;
        shelve(row, shelf, finder);
      }
    }
    transfers.addAndGet(collectives);
  }

  private void shelve(long[] call, Shelf shelf, Search finder) {
    long endNs = call[START] + call[DURATION];
    int last = windows.lastSeeing(finder.firstAtLeast(endNs), endNs);
    for (int window = finder.firstAtLeast(call[START]); window <= last; window++) {
      shelf.add(window, call);
    }
  }

  private void readMessages(ResultSet rows) throws SQLException {
    long[] row = new long[MESSAGE_COLUMNS];
    Search finder = windows.finder();
    long count = 0;
    while (rows.next()) {
      row[0] = position(rows.getInt(1));
      row[1] = position(rows.getInt(2));
      for (int column = 2; column < MESSAGE_COLUMNS - 1; column++) {
        row[column] = rows.getLong(column + 1);
      }
      row[MESSAGE_COLUMNS - 1] = rows.getInt(MESSAGE_COLUMNS);
      row[3] = Math.max(row[2], row[3]);
      count++;
      int window = finder.firstAtLeast(row[2]);
      for (int last = windows.lastSeeing(window, row[2]); window <= last; window++) {
        messages.add(window, row);
      }
      int done = finder.firstAtLeast(row[3]);
      for (int at = Math.max(window, done); at <= windows.lastSeeing(done, row[3]); at++) {
        messages.add(at, row);
      }
    }
    transfers.addAndGet(count);
  }
}
