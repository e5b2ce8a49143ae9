package weft.replay;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.diagnose.time.Rank;
import weft.run.Dataset;
import weft.table.MessageKind;
import weft.table.TimeRange;
import weft.units.Human;

/**
 * Reads an excerpt's calls and messages. A call that reaches into it from before is shortened. One
 * that reaches past its end is left out, and its rank ends there.
 */
final class TraceReader {
  /** An excerpt aims at fewer, but a burst may be denser than its bins. */
  private static final int MOST_ROWS = 1_200_000;

  private static final String CALLS =
      """
      SELECT endpoint, thread, seq, parent, done_call, start_ns, start_ns + duration_ns, count, name,
             comm, root, file, coalesce(unfinished, false)
      FROM calls WHERE api IN ('mpi', 'mpiio') AND %s AND start_ns + duration_ns >= ? AND start_ns <= ?
      ORDER BY endpoint, thread, seq
      """;

  /**
   * A message can matter only if it is posted in the excerpt, or by a call that reaches into it.
   */
  private static final String MESSAGES =
      """
      SELECT src, dst, bytes, kind, origin = 'simulated', send_call, send_done_call, recv_post_call,
             recv_done_call
      FROM messages WHERE %s AND %s AND kind <> 'storage' AND send_ns BETWEEN ? AND ?
      ORDER BY src, send_ns, send_call, dst < src, dst
      """;

  private static final Set<String> ACCESSES =
      Set.of(
          "MPI_Put",
          "MPI_Get",
          "MPI_Accumulate",
          "MPI_Get_accumulate",
          "MPI_Fetch_and_op",
          "MPI_Compare_and_swap",
          "MPI_Rput",
          "MPI_Rget",
          "MPI_Raccumulate",
          "MPI_Rget_accumulate");
  private static final Pattern EPOCH_END = Pattern.compile("fence|complete|unlock|flush");

  record Row(
      int endpoint,
      int thread,
      long seq,
      @Nullable Long parent,
      @Nullable Long doneCall,
      long startNs,
      long endNs,
      long count,
      String name,
      @Nullable Integer comm,
      @Nullable Integer root,
      @Nullable String file,
      boolean unfinished) {}

  private record Sent(
      int src,
      int dst,
      long bytes,
      String kind,
      boolean simulated,
      @Nullable Long sendCall,
      @Nullable Long sendDone,
      @Nullable Long receivePost,
      @Nullable Long receiveDone) {}

  private record Owner(int rank, int thread) {}

  private final Subject subject;
  private final TimeRange range;
  private final Map<Integer, Integer> ranks;
  private final Spread spread;
  private final List<Call> calls = new ArrayList<>();
  private final List<Long2ObjectMap<Call>> bySeq = new ArrayList<>();
  private final Map<Owner, List<Call>> threads = new LinkedHashMap<>();
  private final List<Long> endsNs = new ArrayList<>();
  private final List<Message> messages = new ArrayList<>();
  private final Map<String, String> names = new HashMap<>();

  /** For a one-sided call, the call that completes it. */
  private final Map<Call, Call> epochEnds = new HashMap<>();

  private final List<Call> openAccesses = new ArrayList<>();

  /** The simulator's marks for a message that nothing waited for. */
  private final Set<Call> arrivals = new HashSet<>();

  private final Collectives collectives;
  private long earliestNs;

  private TraceReader(Excerpt excerpt) {
    subject = excerpt.subject();
    range = excerpt.range();
    ranks = subject.indexes();
    spread = Spread.recorded(subject.job().ranks());
    collectives = new Collectives(excerpt, spread, this::call);
    earliestNs = range.startNs();
    for (Rank rank : subject.job().ranks()) {
      bySeq.add(new Long2ObjectOpenHashMap<>());
      endsNs.add(within(rank.endNs()));
    }
  }

  static Trace read(Excerpt excerpt) {
    return new TraceReader(excerpt).read();
  }

  private Trace read() {
    Dataset data = subject.data();
    String sql = CALLS.formatted(subject.job().owns("endpoint"));
    data.forEach(Row.class, this::add, sql, range.startNs(), range.endNs());
    sql = MESSAGES.formatted(subject.job().owns("src"), subject.job().owns("dst"));
    data.forEach(Sent.class, this::add, sql, earliestNs, range.endNs());
    List<Collective> joined = collectives.link(earliestNs);
    long eagerBytes = Protocols.settle(messages, spread);
    List<List<Call>> strands = new ArrayList<>();
    for (List<Call> thread : threads.values()) {
      thread.removeIf(arrivals::contains);
      if (!thread.isEmpty()) {
        strands.add(Polls.folded(thread));
      }
    }
    Protocols.setOwnTimes(strands);
    if (subject.usesSockets()) {
      SocketOrder.mark(strands, spread);
    }
    return new Trace(spread, calls, strands, endsNs, messages, joined, eagerBytes);
  }

  private void add(Row row) {
    int rank = Objects.requireNonNull(ranks.get(row.endpoint));
    if (row.name.startsWith("MPI_Init") || call(row.endpoint, row.parent) != null) {
      return;
    }
    if (row.endNs > range.endNs() || row.unfinished || row.name.equals("MPI_Finalize")) {
      endsNs.set(rank, Math.min(endsNs.get(rank), within(row.startNs)));
      return;
    }
    refuseBeyond(calls.size(), "call");
    String name = names.computeIfAbsent(row.name, same -> same);
    Call call =
        new Call(calls.size(), rank, name, row.count, within(row.startNs), within(row.endNs));
    calls.add(call);
    bySeq.get(rank).put(row.seq, call);
    threads.computeIfAbsent(new Owner(rank, row.thread), first -> new ArrayList<>()).add(call);
    earliestNs = Math.min(earliestNs, row.startNs);
    collectives.add(row, call);
    followEpochs(call);
  }

  private void followEpochs(Call call) {
    if (!openAccesses.isEmpty() && openAccesses.get(0).rank != call.rank) {
      openAccesses.clear();
    }
    if (ACCESSES.contains(call.name)) {
      openAccesses.add(call);
    } else if (call.name.startsWith("MPI_Win_") && EPOCH_END.matcher(call.name).find()) {
      openAccesses.forEach(access -> epochEnds.put(access, call));
      openAccesses.clear();
    }
  }

  private void add(Sent row) {
    refuseBeyond(messages.size(), "message");
    int from = Objects.requireNonNull(ranks.get(row.src));
    int to = Objects.requireNonNull(ranks.get(row.dst));
    Call post = call(row.src, row.sendCall);
    Call receivePost = call(row.dst, row.receivePost);
    Call receiveDone = call(row.dst, row.receiveDone);
    Call sendDone = call(row.src, row.sendDone);
    boolean oneSided = row.kind.equals(MessageKind.RMA.label());
    if (oneSided) {
      // The origin posts it and waits for it, whichever way the bytes go.
      post = post == null ? receivePost : post;
      sendDone = epochEnds.get(post);
      receivePost = null;
      receiveDone = null;
    } else if (row.kind.equals(MessageKind.COLLECTIVE.label()) && post != null) {
      collectives.spellOut(post);
      if (!row.simulated) {
        sendDone = collectives.done(post);
        receivePost = collectives.counterpart(post, to);
        receiveDone = receivePost == null ? null : collectives.done(receivePost);
      }
    } else if (row.simulated && receiveDone != null && receiveDone.name.equals("MPI_Recv")) {
      arrivals.add(receiveDone);
      receivePost = null;
      receiveDone = null;
    } else if (receivePost != null && receivePost.isProbe()) {
      receivePost = receiveDone;
    }
    if (post != null) {
      Message message = new Message(from, to, row.bytes, post, sendDone, receivePost, receiveDone);
      message.id = messages.size();
      if (oneSided || row.simulated) {
        message.protocol = Message.Protocol.DIRECT;
      }
      messages.add(message);
    }
  }

  private @Nullable Call call(int endpoint, @Nullable Long seq) {
    Integer rank = ranks.get(endpoint);
    return seq == null || rank == null ? null : bySeq.get(rank).get(seq.longValue());
  }

  private long within(long timeNs) {
    return Math.max(range.startNs(), Math.min(range.endNs(), timeNs)) - range.startNs();
  }

  private void refuseBeyond(int rows, String what) {
    if (rows == MOST_ROWS) {
      throw new WeftException(
          "%s is too large to replay: a window of %s holds over %s; record it on fewer ranks"
              .formatted(
                  subject.job().run(),
                  Human.seconds(range.durationNs() / 1e9),
                  Human.count(rows, what)));
    }
  }
}
