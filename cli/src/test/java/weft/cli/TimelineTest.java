package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.TraceProcessor.COUNTS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.RunWriter;
import weft.table.CallRow;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.PacketStatsRow;
import weft.table.ProfileRow;
import weft.table.Row;

/** Timelines of synthetic rows, as Perfetto's trace processor reads them. */
class TimelineTest {
  private static final long T0 = 1_800_000_000_000_000_000L;
  private static final long S = 1_000_000_000;
  private static final String THREADS =
      "SELECT p.name, t.name FROM thread t JOIN process p USING (upid)"
          + " WHERE tid != pid ORDER BY tid";
  private static final String SLICES =
      "SELECT name, ts - " + T0 + ", dur, depth FROM slice ORDER BY track_id, id";
  private static final String ARGUMENTS =
      "SELECT name || ' ' || substr(key, 7) || '=' || display_value"
          + " FROM slice JOIN args USING (arg_set_id) WHERE key GLOB 'debug.*'";
  private static final String ARROWS =
      "SELECT s.name, r.name FROM flow"
          + " JOIN slice s ON s.id = slice_out JOIN slice r ON r.id = slice_in";
  private static final String COUNTERS =
      """
      SELECT p.name, t.name, (ts - %d) / %d, value FROM counter
      JOIN process_counter_track t ON t.id = track_id JOIN process p USING (upid) ORDER BY 1, 2, 3
      """
          .formatted(T0, S);

  @TempDir Path folder;
  private final List<Row> rows = new ArrayList<>();
  private Outcome outcome;

  @Test
  void nestsCallsWithTheirArguments() {
    rank(0, "node");
    call(0, 0, null, 0, 100, "solve");
    rows.add(
        new CallRow(
            0,
            0,
            1,
            0L,
            null,
            T0,
            40,
            1,
            "mpi",
            "MPI_Bcast",
            "main é\"x\".c:3",
            64L,
            0,
            2,
            null,
            false));
    call(0, 2, 1L, 40, 0, "last inside");
    call(0, 3, 0L, 40, 0, "instant");
    rows.add(
        new CallRow(
            0, 0, 4, 0L, null, T0 + 40, 60, 7, "posix", "write", null, 9L, null, null, "/a b",
            false));
    call(0, 5, null, 100, 10, "region");
    call(0, 6, 5L, 105, 10, "overhang");
    rows.add(
        new CallRow(
            0,
            0,
            7,
            null,
            null,
            T0 + 200,
            5,
            1,
            "mpi",
            "MPI_Recv",
            null,
            null,
            null,
            null,
            null,
            true));
    var answers = TraceProcessor.query(timeline(), SLICES, ARGUMENTS);
    assertThat(answers.get(0))
        .containsExactly(
            "solve|0|100|0",
            "MPI_Bcast|0|40|1",
            "last inside|40|0|2",
            "instant|40|0|1",
            "write|40|60|1",
            "region|100|10|0",
            "overhang|105|5|1",
            "MPI_Recv|200|5|0");
    assertThat(answers.get(1))
        .containsExactlyInAnyOrder(
            "MPI_Bcast bytes=64",
            "MPI_Bcast site=main é\"x\".c:3",
            "MPI_Bcast comm=0",
            "MPI_Bcast root=2",
            "write bytes=9",
            "write file=/a b",
            "write count=7",
            "MPI_Recv unfinished=true");
    assertThat(outcome.err()).contains("shortened 1 call");
  }

  @Test
  void drawsAnArrowForEachMessageWithBothEndsTraced() {
    rank(0, "a");
    rank(1, "b");
    call(0, 0, null, 0, 50, "waitall");
    call(0, 1, null, 50, 0, "to self");
    call(0, 2, null, 60, 10, "tied");
    call(0, 3, null, 80, 10, "sendrecv a");
    call(0, 4, null, 90, 5, "early");
    call(1, 0, null, 10, 0, "first");
    call(1, 1, null, 10, 5, "second");
    call(1, 2, null, 70, 5, "at once");
    call(1, 3, null, 85, 10, "sendrecv b");
    call(1, 4, null, 100, 5, "late");
    call(1, 5, null, 110, 5, "lost");
    message(1, 0L, 0, 0L);
    message(1, 1L, 0, 0L);
    message(0, 1L, 0, 1L);
    message(1, 2L, 0, 2L);
    message(0, 3L, 1, 3L);
    message(1, 3L, 0, 3L);
    message(1, 4L, 0, 4L);
    message(1, 5L, 0, null);
    var answers = TraceProcessor.query(timeline(), ARROWS, ARGUMENTS);
    assertThat(answers.get(0))
        .containsExactlyInAnyOrder(
            "first|waitall",
            "second|waitall",
            "to self|to self",
            "at once|tied",
            "sendrecv a|sendrecv b",
            "sendrecv b|sendrecv a");
    assertThat(answers.get(1))
        .contains("waitall messages_received=2", "lost to=0", "lost send_tag=7", "tied from=1");
    assertThat(outcome.err()).contains("no arrow for 1 message", "11 slices, 6 arrows");
  }

  @Test
  void ordersHostsRanksAndThreadsAndKeepsRunsApart() {
    rank(0, "node10");
    rank(10, "node2");
    rank(2, "node2");
    rows.add(new EndpointRow(11, null, null, "node2", null, 42, "cp", null, null, true, null));
    rows.add(new EndpointRow(12, "job", 12, null, null, null, null, null, null, null, null));
    List.of(0, 10, 2, 11).forEach(endpoint -> call(endpoint, 0, null, 0, 10, "call"));
    rows.add(
        new CallRow(
            2, 1, 1, null, null, T0, 5, 1, "mpi", "call", null, null, null, null, null, false));
    Path first = run("first");
    rows.clear();
    rank(0, "node2");
    call(0, 0, null, 0, 10, "call");
    assertThat(TraceProcessor.query(timeline(first), THREADS).get(0))
        .containsExactly(
            "first: node2|rank 2",
            "first: node2|rank 2 thread 1",
            "first: node2|rank 10",
            "first: node2|cp (pid 42)",
            "first: node10|rank 0",
            "run: node2|rank 0");
  }

  @Test
  void keepsTheTimesOfCallsThatOverlapInTwoThreads() {
    rank(0, "node");
    call(0, 0, null, 0, 10, "first");
    rows.add(
        new CallRow(
            0, 1, 1, null, null, T0 + 4, 20, 1, "mpi", "second", null, null, null, null, null,
            false));
    assertThat(TraceProcessor.query(timeline(), SLICES).get(0))
        .containsExactlyInAnyOrder("first|0|10|0", "second|4|20|0");
  }

  @Test
  void showsRatesAndSignalsUnderTheirHost() {
    rank(0, "a");
    call(0, 0, null, 0, 10, "call");
    readings("a", "eth0", "tx_bytes", 500, 500, 1500, 2500, 5500);
    readings("a", "eth0", "rx_bytes", 7, 7, 7, 7, 7);
    readings("b", "tcp", "rtt_max", 250_000, 500_000);
    var answers = TraceProcessor.query(timeline(), COUNTERS, COUNTS);
    List<String> expected = new ArrayList<>();
    for (String name : List.of("eth0 tx_throughput", "eth0/tx_bytes")) {
      for (String point : List.of("0|0", "1|1000", "3|3000", "4|0")) {
        expected.add("a|" + name + " (bytes/s)|" + point);
      }
    }
    expected.addAll(List.of("b|tcp/rtt_max (seconds)|0|0.25", "b|tcp/rtt_max (seconds)|1|0.5"));
    assertThat(answers.get(0)).isEqualTo(expected);
    assertThat(answers.get(1)).containsExactly("1|0|10");
  }

  @Test
  void showsStretchesThatHaveTotalsOnly() {
    rank(0, "a");
    total(0, 0, "MPI_Send", S / 4, false);
    total(0, 0, "MPI_Wait", S / 2, false);
    total(0, 1, "MPI_Send", S / 8, false);
    total(0, 2, "MPI_Traced", S, true);
    total(null, 0, "read", S, false);
    var answers = TraceProcessor.query(timeline(), THREADS, SLICES, ARGUMENTS, COUNTERS);
    assertThat(answers.get(0)).containsExactly("unknown host|all ranks totals", "a|rank 0 totals");
    assertThat(answers.get(1))
        .containsExactlyInAnyOrder(
            "totals, led by read|0|1000000000|0",
            "totals, led by MPI_Wait|0|1000000000|0",
            "totals, led by MPI_Send|1000000000|1000000000|0");
    assertThat(answers.get(2))
        .contains(
            "totals, led by MPI_Wait MPI_Send.calls=3",
            "totals, led by MPI_Wait MPI_Send.time_ns=250000000");
    String track = "a|rank 0 time in untraced calls (fraction)|";
    assertThat(answers.get(3)).containsExactly(track + "0|0.75", track + "1|0.125", track + "2|0");
  }

  @Test
  void cutsByTimeAndByRank() {
    ring(4, 10);
    readings("node0", "tcp", "rtt_max", 1, 2, 3, 4, 5, 6, 7);
    readings("node3", "tcp", "rtt_max", 1, 2, 3, 4, 5, 6, 7);
    Path trace = timeline("--ranks", "0-1", "--from", "2.5", "--to", "5.5");
    // Steps 3 to 5: two calls on each of two ranks, one message between them, and one reading.
    assertThat(TraceProcessor.query(trace, COUNTS).get(0)).containsExactly("12|3|3");
  }

  @Test
  void losesNothingOfALargeCompressedTrace() throws IOException {
    ring(300, 20);
    rank(300, "files");
    for (int i = 0; i < 70_000; i++) {
      rows.add(
          new CallRow(
              300, 0, i, null, null, T0 + i, 1, 1, "posix", "open", null, null, null, null, "f" + i,
              false));
    }
    Path trace = timeline("--compress");
    String named =
        "SELECT count(*) FROM slice WHERE extract_arg(arg_set_id, 'debug.file') = 'f' || (ts - %d)";
    assertThat(TraceProcessor.query(trace, COUNTS, named.formatted(T0)))
        .containsExactly(List.of("82000|6000|0"), List.of("70000"));
    assertThat(Files.size(trace)).isLessThan(82_000 * 20);
  }

  @Test
  void showsWhatCapturedHostsSentAndReceived() {
    rank(0, "a");
    rank(1, "b");
    rows.add(
        new PacketStatsRow(
            0, 1, 7L, T0, T0 + 2 * S, "RC_SEND_ONLY", 0, 0, 64, 6, 360, 4, 0, 0, 0, 0));

    assertThat(TraceProcessor.query(timeline(), COUNTERS).get(0))
        .containsExactly(
            "a|RDMA resent (packets/s)|0|2",
            "a|RDMA resent (packets/s)|2|0",
            "a|RDMA sent (bytes/s)|0|180",
            "a|RDMA sent (bytes/s)|2|0",
            "b|RDMA received (bytes/s)|0|180",
            "b|RDMA received (bytes/s)|2|0");
  }

  @Test
  void warnsOfAnEmptyTimeline() {
    assertThat(TraceProcessor.query(timeline(), COUNTS).get(0)).containsExactly("0|0|0");
    assertThat(outcome.err()).contains("the timeline is empty");
  }

  @Test
  void keepsTheFileThatIsThereWhenItFails() throws IOException {
    ring(2, 1);
    Path run = run("run");
    Path trace = Files.writeString(folder.resolve("old.pftrace"), "old");
    Path notes = Files.writeString(folder.resolve("notes.txt"), "notes");
    assertThat(Commands.weft("timeline", run, "-o", trace, "--ranks", "9").err())
        .contains("the input has ranks 0-1");
    assertThat(Commands.weft("timeline", run, "-o", notes).status()).isEqualTo(1);
    assertThat(trace).hasContent("old");
    assertThat(notes).hasContent("notes");
    assertThat(folder).isDirectoryNotContaining("glob:**/.weft-*");
  }

  /** Each second, every rank sends to the next and receives from the one before. */
  private void ring(int ranks, int steps) {
    for (int rank = 0; rank < ranks; rank++) {
      rank(rank, "node" + rank);
      for (long step = 0; step < steps; step++) {
        call(rank, 2 * step, null, step * S, 10, "MPI_Send");
        call(rank, 2 * step + 1, null, step * S + 10, 10, "MPI_Recv");
        message(rank, 2 * step, (rank + 1) % ranks, 2 * step + 1);
      }
    }
  }

  private void rank(int rank, String host) {
    rows.add(new EndpointRow(rank, "job", rank, host, null, 42, "app", null, null, true, null));
  }

  private void call(int rank, long seq, Long parent, long startNs, long durationNs, String name) {
    rows.add(
        new CallRow(
            rank,
            0,
            seq,
            parent,
            null,
            T0 + startNs,
            durationNs,
            1,
            "mpi",
            name,
            null,
            null,
            null,
            null,
            null,
            false));
  }

  private void message(int src, Long sendCall, int dst, Long recvCall) {
    rows.add(
        new MessageRow(
            src, dst, T0, T0, 1, 8, 7, 0, "p2p", "logical", sendCall, null, recvCall, recvCall));
  }

  private void total(Integer endpoint, int second, String name, long timeNs, boolean traced) {
    long startNs = T0 + second * S;
    rows.add(
        new ProfileRow(
            endpoint,
            startNs,
            startNs + S,
            "mpi",
            name,
            null,
            null,
            3,
            timeNs,
            null,
            null,
            null,
            false,
            traced));
  }

  /** One reading a second. */
  private void readings(String host, String device, String name, long... values) {
    for (int i = 0; i < values.length; i++) {
      rows.add(new CounterRow(host, device, name, T0 + i * S, values[i]));
    }
  }

  private Path run(String name) {
    Path run = folder.resolve(name + ".weft");
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), false)) {
      writer.addSource("synthetic", List.of(), name, sink -> rows.forEach(sink::add));
      writer.commit();
    }
    return run;
  }

  private Path timeline(Object... more) {
    Path trace = folder.resolve("run.pftrace");
    outcome = Commands.weft("timeline", run("run"), List.of(more), "-o", trace).succeeded();
    return trace;
  }
}
