package weft.diagnose.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.table.CallRow;
import weft.table.CommunicatorRow;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.Row;

/** A synthetic MPI job, written step by step. Times are in milliseconds; a transfer takes one. */
public final class Program {
  public static final long MS = 1_000_000;
  public static final long LARGE = 1 << 20;

  private final String[] hosts;
  private final long[] nowMs;
  private final long[] seqs;
  private final List<CallRow> calls = new ArrayList<>();
  private final List<Row> others = new ArrayList<>();

  /** What each rank has waited, by the definition of the operations below. */
  public final long[] waitedMs;

  public Program(String... hosts) {
    this.hosts = hosts;
    nowMs = new long[hosts.length];
    seqs = new long[hosts.length];
    waitedMs = new long[hosts.length];
    communicator(0, everyone());
  }

  public static Program onOneHost(int ranks) {
    return new Program(IntStream.range(0, ranks).mapToObj(rank -> "n1").toArray(String[]::new));
  }

  public Program communicator(int id, int... ranks) {
    for (int at = 0; at < ranks.length; at++) {
      others.add(new CommunicatorRow(id, at, ranks[at], null));
    }
    return this;
  }

  /** A time for each rank. */
  public Program compute(long... ms) {
    Arrays.setAll(nowMs, rank -> nowMs[rank] + ms[rank]);
    return this;
  }

  public Program write(long... ms) {
    for (int rank : everyone()) {
      add(rank, "posix", "write", nowMs[rank] + ms[rank], 1, null, null, null);
    }
    return this;
  }

  /** A blocking send and receive. A large message holds the sender until it is received. */
  public Program send(int from, int to, long bytes) {
    long sentMs = nowMs[from];
    long readyMs = Math.max(sentMs, nowMs[to]);
    waitedMs[to] += readyMs - nowMs[to];
    waitedMs[from] += bytes == LARGE ? readyMs - sentMs : 0;
    long send = call(from, "MPI_Send", bytes == LARGE ? readyMs + 1 : sentMs);
    long receive = call(to, "MPI_Recv", readyMs + 1);
    return message(from, to, sentMs, readyMs + 1, bytes, send, send, receive, receive);
  }

  public Program barrier() {
    return allreduce(0, everyone());
  }

  public Program allreduce(int comm, int... ranks) {
    long lastMs = Arrays.stream(ranks).mapToLong(rank -> nowMs[rank]).max().orElseThrow();
    for (int rank : ranks) {
      waitedMs[rank] += lastMs - nowMs[rank];
      add(rank, "mpi", "MPI_Allreduce", lastMs + 1, 1, comm, null, null);
    }
    return this;
  }

  /** An MPI call from the rank's present time on. Returns its {@code seq}. */
  public long call(int rank, String name, long untilMs) {
    return add(rank, "mpi", name, untilMs, 1, 0, null, null);
  }

  public long add(
      int rank,
      String api,
      String name,
      long untilMs,
      long count,
      Integer comm,
      Integer root,
      Long done) {
    long startNs = nowMs[rank] * MS;
    String site = name.replace("MPI_", "") + ".c:1";
    String file = api.equals("mpi") ? null : "/out." + rank;
    calls.add(
        new CallRow(
            rank,
            0,
            seqs[rank],
            null,
            done,
            startNs,
            untilMs * MS - startNs,
            count,
            api,
            name,
            site,
            LARGE,
            comm,
            root,
            file,
            false));
    nowMs[rank] = untilMs;
    return seqs[rank]++;
  }

  /** The calls are the send's post and completion, and then the receive's. */
  public Program message(int from, int to, long sentMs, long doneMs, long bytes, long... seq) {
    others.add(
        new MessageRow(
            from,
            to,
            sentMs * MS,
            doneMs * MS,
            1,
            bytes,
            0,
            0,
            "p2p",
            "logical",
            seq[0],
            seq[1],
            seq[2],
            seq[3]));
    return this;
  }

  /** A counter that rose from the start until now. */
  public Program counter(String host, String device, String name, long increase) {
    others.add(new CounterRow(host, device, name, 0, 0));
    others.add(new CounterRow(host, device, name, nowMs[0] * MS, increase));
    return this;
  }

  /** Each rank was runnable all the time, and had no CPU for so long. */
  public Program queued(long... ms) {
    for (int rank : everyone()) {
      counter(hosts[rank], "pid:" + rank, "run_wait_ns", ms[rank] * MS);
      counter(hosts[rank], "pid:" + rank, "run_ns", (nowMs[rank] - ms[rank]) * MS);
    }
    return this;
  }

  /** As a trace, or else as totals alone. */
  public List<Row> rows(boolean traced) {
    List<Row> rows = new ArrayList<>(traced ? calls : List.of());
    others.stream().filter(row -> traced || !(row instanceof MessageRow)).forEach(rows::add);
    for (int rank : everyone()) {
      rows.add(
          new EndpointRow(
              rank, "1", rank, hosts[rank], null, rank, "app", 0L, nowMs[rank] * MS, true, null));
    }
    for (CallRow call : calls) {
      long ns = call.durationNs();
      rows.add(
          new ProfileRow(
              call.endpoint(),
              call.startNs(),
              call.startNs() + ns,
              call.api(),
              call.name(),
              call.site(),
              call.file(),
              call.count(),
              ns,
              null,
              null,
              call.bytes(),
              false,
              traced));
    }
    return rows;
  }

  private int[] everyone() {
    return IntStream.range(0, hosts.length).toArray();
  }
}
