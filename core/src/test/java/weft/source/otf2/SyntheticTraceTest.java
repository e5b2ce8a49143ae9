package weft.source.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.ReadRows;
import weft.table.CallRow;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;

class SyntheticTraceTest {
  private static final long T = TestTrace.START_NS;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void followsRequestsFromPostToCompletionInBothByteOrders(boolean big) throws IOException {
    TestTrace trace = new TestTrace(2, big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int isend = trace.region("MPI_Isend");
    int irecv = trace.region("MPI_Irecv");
    int wait = trace.region("MPI_Wait");
    trace
        .events(0)
        .call(10, 11, isend, 15, 1, 0, 7, 999, 1)
        .call(12, 13, wait, 21, 1)
        .call(20, 21, isend, 15, 1, 0, 7, 70_000, 2)
        .call(22, 23, trace.region("MPI_Send"), 14, 1, 0, 7, 8)
        .call(30, 400, wait, 16, 2);
    // The receives complete in the other order than they were posted in.
    trace
        .events(1)
        .call(1, 2, irecv, 17, 5)
        .call(3, 4, irecv, 17, 6)
        .call(5, 500, wait, 19, 0, 0, 7, 8, 6)
        .call(600, 700, wait, 19, 0, 0, 7, 70_000, 5);

    ReadRows rows = read(trace);

    assertThat(rows.all(MessageRow.class))
        .containsExactly(
            new MessageRow(
                0, 1, T + 20, T + 700, 1, 70_000, 7, 0, "p2p", "logical", 2L, 4L, 0L, 3L),
            new MessageRow(0, 1, T + 22, T + 500, 1, 8, 7, 0, "p2p", "logical", 3L, 3L, 1L, 2L));
    assertThat(calls(rows, "MPI_Irecv"))
        .extracting(CallRow::seq, CallRow::doneCall, CallRow::bytes)
        .containsExactlyInAnyOrder(tuple(0L, 3L, 70_000L), tuple(1L, 2L, 8L));
    assertThat(rows.warnings).isEmpty();
  }

  @Test
  void findsACompletionInAThreadThatIsReadEarlier() throws IOException {
    TestTrace trace = new TestTrace(2);
    trace.events(0).call(1, 2, trace.region("MPI_Send"), 14, 1, 0, 0, 8);
    trace.events(1).call(5, 9, trace.region("MPI_Wait"), 19, 0, 0, 0, 8, 77);
    trace.thread(9, 1).call(3, 4, trace.region("MPI_Irecv"), 17, 77);

    ReadRows rows = read(trace);

    assertThat(calls(rows, "MPI_Irecv"))
        .extracting(CallRow::endpoint, CallRow::thread, CallRow::seq, CallRow::doneCall)
        .containsExactly(tuple(1, 1, 1L, 0L));
    assertThat(rows.all(MessageRow.class))
        .extracting(MessageRow::recvPostCall, MessageRow::recvDoneCall)
        .containsExactly(tuple(1L, 0L));
  }

  @Test
  void translatesRanksOfSubAndIntercommunicators() throws IOException {
    TestTrace trace = new TestTrace(4);
    trace.group(1, 5, 3, 1);
    trace.group(2, 5, 0, 2);
    trace.definitions.record(22, 1, -1, 1, 0, 0).record(43, 2, -1, 1, 2, 0, 0);
    int send = trace.region("MPI_Send");
    trace.events(3).call(1, 2, send, 14, 1, 1, 0, 10).call(3, 4, send, 14, 1, 2, 0, 20);

    ReadRows rows = read(trace);

    assertThat(rows.all(MessageRow.class))
        .extracting(MessageRow::dst, MessageRow::bytes)
        .containsExactly(tuple(1, 10L), tuple(2, 20L));
    assertThat(rows.all(CommunicatorRow.class))
        .contains(new CommunicatorRow(1, 0, 3, null), new CommunicatorRow(2, 1, 2, 1));
  }

  /** Rank 1 of 4 gives blocks of 40 bytes, counted as Score-P counts. */
  @ParameterizedTest
  @CsvSource({
    "MPI_Bcast, 1, 1, 160, 40, 40, to-others",
    "MPI_Bcast, 1, 0, 0, 40, 40,",
    "MPI_Scatter, 4, 1, 160, 40, 160, to-others",
    "MPI_Scatter, 4, 1, 120, 0, 160, to-others",
    "MPI_Reduce, 12, 0, 40, 0, 40, to-root",
    "MPI_Reduce, 12, 1, 0, 120, 40,",
    "MPI_Allreduce, 11, -1, 160, 160, 40, to-others",
    "MPI_Allreduce, 11, -1, 120, 120, 40, to-others",
    "MPI_Alltoall, 8, -1, 160, 160, 160, to-others",
    "MPI_Scan, 14, -1, 120, 80, 40, to-higher",
    "MPI_Exscan, 15, -1, 80, 40, 40, to-higher"
  })
  void countsCollectivesAsARecordingDoes(
      String name,
      byte kind,
      int root,
      int sent,
      int received,
      long bytes,
      @Nullable String pattern)
      throws IOException {
    TestTrace trace = new TestTrace(4);
    trace.events(1).call(1, 2, trace.region(name), 23, kind, 0, root, sent, received);

    ReadRows rows = read(trace);

    assertThat(calls(rows, name)).extracting(CallRow::bytes).containsExactly(bytes);
    assertThat(rows.all(CollectiveRow.class).stream().map(row -> row.pattern() + row.bytes()))
        .isEqualTo(pattern == null ? List.of() : List.of(pattern + 40));
  }

  @Test
  void givesANonBlockingCollectiveAndOneSidedTrafficToTheCallsThatBeganThem() throws IOException {
    TestTrace trace = new TestTrace(2);
    trace.definitions.record(24, 4, -1, 0, 0);
    trace
        .events(0)
        .call(1, 2, trace.region("MPI_Iallreduce"), 85, 9)
        .call(3, 4, trace.region("MPI_Wait"), 86, (byte) 11, 0, -1, 16, 16, 9)
        .call(5, 6, trace.region("MPI_Get"), 47, 4, 1, 300, 0);

    ReadRows rows = read(trace);

    assertThat(rows.all(CollectiveRow.class))
        .containsExactly(new CollectiveRow(0, 0L, T + 1, 1, 0, "to-others", null, 8));
    assertThat(calls(rows, "MPI_Iallreduce")).extracting(CallRow::doneCall).containsExactly(1L);
    assertThat(rows.all(MessageRow.class))
        .extracting(MessageRow::src, MessageRow::dst, MessageRow::bytes, MessageRow::kind)
        .containsExactly(tuple(1, 0, 300L, "rma"));
  }

  @Test
  void nestsFileCallsAndNamesTheirSites() throws IOException {
    TestTrace trace = new TestTrace(1);
    int solve = trace.region("solve");
    int outer = trace.region("MPI_File_write");
    int inner = trace.region("pwrite64");
    trace.definitions.record(38, 0, trace.string("/scratch/out"), 0).record(40, 3, -1, 0);
    trace.definitions.record(33, 0, trace.string("/src/jacobi.c"), 41);
    TestFile events = trace.events(0).enter(0, solve);
    events.record(6, 1, 0, (byte) 20, 0).enter(1, outer).record(75, 3, (byte) 1, 0, 100, 1);
    events.enter(2, inner).record(75, 3, (byte) 1, 0, 100, 2).record(78, 3, 60, 2).leave(3, inner);
    events.record(78, 3, 60, 1).leave(4, outer);
    events.at(5).record(75, 3, (byte) 0, 0, 9, 3).at(8).record(78, 3, 9, 3).leave(9, solve);

    ReadRows rows = read(trace);

    assertThat(rows.all(CallRow.class))
        .extracting(CallRow::api, CallRow::name, CallRow::parent, CallRow::site, CallRow::bytes)
        .containsExactly(
            tuple("posix", "pwrite", 1L, null, 60L),
            tuple("mpiio", "MPI_File_write", 0L, "solve (jacobi.c:41)", 60L),
            tuple("posix", "read", 0L, null, 9L),
            tuple("region", "solve", null, null, null));
    assertThat(rows.profile("posix", "pwrite"))
        .extracting(ProfileRow::nested, ProfileRow::file)
        .containsExactly(tuple(true, "/scratch/out"));
  }

  @Test
  void appliesALocationsTablesAndClockOffsets() throws IOException {
    TestTrace trace = new TestTrace(1);
    TestFile own = trace.own(0).record(5, (byte) 3, 1, (byte) 1, 500, trace.region("solve"));
    own.record(6, own.full(0), 1000, own.full(0)).record(6, own.full(1000), 1100, own.full(0));
    trace.events(0).enter(500, 500).leave(2000, 500);

    assertThat(calls(read(trace), "solve"))
        .extracting(CallRow::startNs, CallRow::durationNs)
        .containsExactly(tuple(T + 1550, 1650L));
  }

  @Test
  void readsTheShorterDefinitionsOfTheFirstVersion() throws IOException {
    TestTrace trace = new TestTrace(2);
    trace.definitions.record(5, 1000, 0, 0);
    trace.definitions.record(15, 70, trace.string("MPI_Send"), -1, (byte) 0, -1, 0, 0);
    trace.definitions.record(18, 5, -1, (byte) 4, 2, 1, 0).record(22, 5, -1, 5, -1);
    trace.events(1).call(1, 3, 70, 14, 1, 5, 0, 8);

    ReadRows rows = read(trace);

    assertThat(calls(rows, "MPI_Send")).extracting(CallRow::durationNs).containsExactly(2_000_000L);
    assertThat(rows.all(MessageRow.class)).extracting(MessageRow::dst).containsExactly(0);
  }

  @Test
  void skipsAndCountsRecordsOfLaterVersions() throws IOException {
    TestTrace trace = new TestTrace(1);
    trace.definitions.record(200, "new");
    trace.events(0).call(1, 2, trace.region("solve"), 201, "x".repeat(100_000));

    ReadRows rows = read(trace);

    assertThat(calls(rows, "solve")).hasSize(1);
    assertThat(rows.warnings).singleElement().asString().contains("skipped 2 records");
  }

  @Test
  void readsAcrossChunksWithOrWithoutTheAnchor() throws IOException {
    TestTrace trace = new TestTrace(1);
    int solve = trace.region("solve");
    for (int i = 0; i < 30_000; i++) {
      trace.events(0).enter(3L * i, solve).leave(3L * i + 2, solve);
    }
    ReadRows whole = read(trace);
    Files.delete(folder.resolve("traces.otf2"));
    ReadRows adrift = TestTrace.read(folder.resolve("traces.def"), folder);

    assertThat(whole.profile("region", "solve"))
        .extracting(ProfileRow::calls, ProfileRow::timeNs)
        .containsExactly(tuple(30_000L, 60_000L));
    assertThat(whole.warnings).isEmpty();
    assertThat(adrift.all(ProfileRow.class)).isEqualTo(whole.all(ProfileRow.class));
    assertThat(adrift.warnings).singleElement().asString().contains("traces.otf2 is missing");
  }

  @Test
  void writesMetricsAsCounters() throws IOException {
    TestTrace trace = new TestTrace(1);
    trace.definitions.record(19, 0, trace.string("cycles")).record(19, 1, trace.string("watts"));
    trace.definitions.record(20, 0, (byte) 2, 0, 1);
    long watts = Double.doubleToLongBits(99.7);
    trace.events(0).at(4).record(31, 0, (byte) 2, (byte) 4, 1234, (byte) 10, watts);

    assertThat(read(trace).all(CounterRow.class))
        .containsExactly(
            new CounterRow("n1", "rank:0", "cycles", T + 4, 1234),
            new CounterRow("n1", "rank:0", "watts", T + 4, 100));
  }

  @Test
  void saysWhereAnUnfinishedRankStopped() throws IOException {
    TestTrace trace = new TestTrace(1);
    trace.events(0).enter(1, trace.region("solve")).enter(5, trace.region("MPI_Recv"));

    assertThat(read(trace).all(EndpointRow.class))
        .containsExactly(
            new EndpointRow(0, "1", 0, "n1", null, null, null, T + 1, T + 5, false, "MPI_Recv"));
  }

  @Test
  void readsThousandsOfRanks() throws IOException {
    TestTrace trace = new TestTrace(2000);
    for (int rank = 0; rank < 2000; rank++) {
      trace
          .events(rank)
          .call(1, 2, trace.region("MPI_Send"), 14, (rank + 1) % 2000, 0, 0, 8)
          .call(3, 4, trace.region("MPI_Recv"), 18, (rank + 1999) % 2000, 0, 0, 8);
    }

    assertThat(read(trace).all(MessageRow.class)).hasSize(2000).allMatch(m -> m.recvNs() != null);
  }

  private ReadRows read(TestTrace trace) throws IOException {
    return TestTrace.read(trace.write(folder), folder);
  }

  private static List<CallRow> calls(ReadRows rows, String name) {
    return rows.all(CallRow.class).stream().filter(call -> call.name().equals(name)).toList();
  }
}
