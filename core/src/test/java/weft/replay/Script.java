package weft.replay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CallRow;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.Row;

/** A synthetic recording, with each call's time worked out by the test. */
final class Script {
  static final long US = 1_000;
  static final long MS = 1_000_000;
  static final long MB = 1_000_000;

  final List<Row> rows = new ArrayList<>();
  private final List<String> hosts;
  private final long[] nowNs;
  private long calls;

  /** Communicator 0 has all ranks. */
  Script(String... hosts) {
    this.hosts = List.of(hosts);
    nowNs = new long[hosts.length];
    for (int rank = 0; rank < hosts.length; rank++) {
      rows.add(new CommunicatorRow(0, rank, rank, null));
    }
  }

  long now(int rank) {
    return nowNs[rank];
  }

  void compute(long durationNs, int... ranks) {
    for (int rank : ranks) {
      nowNs[rank] += durationNs;
    }
  }

  /** A call from the rank's present time; returns its seq. */
  long call(int rank, String name, long untilNs) {
    return call(rank, name, untilNs, 1, null, null, null);
  }

  long call(
      int rank, String name, long untilNs, long count, Integer comm, Integer root, Long done) {
    long startNs = nowNs[rank];
    nowNs[rank] = Math.max(startNs, untilNs);
    rows.add(
        new CallRow(
            rank,
            0,
            calls,
            null,
            done,
            startNs,
            nowNs[rank] - startNs,
            count,
            "mpi",
            name,
            null,
            null,
            comm,
            root,
            null,
            false));
    return calls++;
  }

  /** The seq that the n-th call from now will get. */
  long upcoming(int n) {
    return calls + n;
  }

  void message(int from, int to, long bytes, long sendNs, long... seqs) {
    rows.add(
        new MessageRow(
            from, to, sendNs, nowNs[to], 1, bytes, 0, 0, "p2p", "logical", seqs[0], seqs[1],
            seqs[2], seqs[3]));
  }

  /** A blocking pair. A long send lasts until the delivery, and a short one takes no time. */
  void send(int from, int to, long bytes, long transferNs) {
    long sendNs = nowNs[from];
    boolean isLong = bytes >= 100_000;
    long endNs = (isLong ? Math.max(sendNs, nowNs[to]) : sendNs) + transferNs;
    long send = call(from, "MPI_Send", isLong ? endNs : sendNs);
    long receive = call(to, "MPI_Recv", endNs);
    message(from, to, bytes, sendNs, send, send, receive, receive);
  }

  void pingPong(int times, long bytes, long transferNs) {
    for (int time = 0; time < times; time++) {
      send(0, 1, bytes, transferNs);
      send(1, 0, bytes, transferNs);
    }
  }

  /** All leave so long after the last has come. Only the root gives, if there is one. */
  void collective(String name, int comm, Integer root, long bytes, long transferNs, int... ranks) {
    long endNs = Arrays.stream(ranks).mapToLong(this::now).max().orElseThrow() + transferNs;
    for (int rank : ranks) {
      long startNs = nowNs[rank];
      long seq = call(rank, name, endNs, 1, comm, root, null);
      if (bytes > 0 && (root == null || ranks[root] == rank)) {
        rows.add(new CollectiveRow(rank, seq, startNs, 1, comm, "to-others", root, bytes));
      }
    }
  }

  void communicator(int id, int... ranks) {
    for (int position = 0; position < ranks.length; position++) {
      rows.add(new CommunicatorRow(id, position, ranks[position], null));
    }
  }

  void device(String name) {
    rows.add(new CounterRow(hosts.get(0), name, "count", 0, 0));
  }

  /** A program on another host that writes at this rate, a megabyte at a time. */
  void writer(long startNs, long endNs, double bytesPerSecond) {
    int id = hosts.size();
    long eachNs = (long) (MB * 1e9 / bytesPerSecond);
    for (long atNs = startNs; atNs + eachNs <= endNs; atNs += eachNs) {
      rows.add(
          new CallRow(
              id,
              0,
              calls++,
              null,
              null,
              atNs,
              eachNs,
              1,
              "posix",
              "write",
              null,
              MB,
              null,
              null,
              "/scratch/out",
              false));
    }
    rows.add(
        new EndpointRow(id, null, null, "dumper", null, null, "dd", startNs, endNs, true, null));
  }

  Dataset open(Path folder) {
    List<Row> all = new ArrayList<>(rows);
    for (int rank = 0; rank < hosts.size(); rank++) {
      all.add(
          new EndpointRow(
              rank, "1", rank, hosts.get(rank), null, null, "app", 0L, nowNs[rank], true, null));
    }
    return Dataset.open(
        TestRuns.write(
            folder.resolve(UUID.randomUUID() + ".weft"), sink -> all.forEach(sink::add)));
  }
}
