package weft.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diff.Change.Aspect;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.FlowRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.Row;
import weft.table.TimeRange;

/** On synthetic jobs, most of which have four ranks that run for ten seconds. */
class DiffTest {
  private static final long SECOND = 1_000_000_000;

  @TempDir Path folder;

  @Test
  void listsNewGoneAndChangedPairsWithTheLargestFirst() {
    List<Row> before = recorded();
    List<Row> after = recorded();
    before.addAll(List.of(message(0, 1, 100, "logical"), message(1, 2, 30, "logical")));
    after.addAll(List.of(message(0, 1, 150, "logical"), message(2, 3, 850, "logical")));

    List<Change> changes = diff(before, after).changes();

    assertThat(changes)
        .filteredOn(change -> change.aspect() == Aspect.PAIR)
        .extracting(Change::item, Change::status, Change::percent, Change::impact)
        .containsExactly(
            tuple("2 -> 3", "new", null, 0.85),
            tuple("0 -> 1", "changed", 50.0, 0.05),
            tuple("1 -> 2", "gone", -100.0, 0.03));
    assertThat(changes)
        .extracting(Change::aspect, Change::item, Change::before, Change::after)
        .contains(
            tuple(Aspect.VOLUME, "bytes", 130.0, 1000.0), tuple(Aspect.SIZE, "mean", 65.0, 500.0));
  }

  @Test
  void failsOnlyOnASlowerCallThatCostsRealTime() {
    List<Row> before = recorded();
    List<Row> after = recorded();
    before.addAll(List.of(calls("MPI_Comm_rank", 1000), calls("MPI_Wait", 4 * SECOND)));
    after.addAll(List.of(calls("MPI_Comm_rank", 2000), calls("MPI_Wait", 8 * SECOND)));
    before.addAll(List.of(calls("MPI_Init", SECOND), calls("MPI_Recv", 9 * SECOND)));
    after.addAll(List.of(calls("MPI_Init", 5 * SECOND), calls("MPI_Recv", SECOND)));

    Diff diff = diff(before, after);

    assertThat(diff.changes()).hasSize(4);
    assertThat(diff.exceeding(99)).extracting(Change::item).containsExactly("MPI_Wait");
    assertThat(diff.exceeding(100)).isEmpty();
  }

  @Test
  void comparesCallsOfOneNameLayerByLayer() {
    List<Row> before = recorded();
    List<Row> after = recorded();
    for (String api : List.of("mpiio", "posix", "stdio")) {
      before.add(calls(api, "write", 4 * SECOND));
    }
    after.add(calls("mpiio", "write", 12 * SECOND));
    after.add(calls("posix", "write", 8 * SECOND));
    after.add(calls("stdio", "write", 4 * SECOND));

    assertThat(diff(before, after).exceeding(50))
        .extracting(Change::item, Change::percent)
        .containsExactly(tuple("mpiio write", 200.0), tuple("write", 100.0));
  }

  @Test
  void leavesOutWhatACaptureCannotShow() {
    List<Row> recording = recorded();
    recording.add(calls("MPI_Send", SECOND));
    List<Row> capture = new ArrayList<>();
    for (int rank = 0; rank < 4; rank++) {
      capture.add(TestRuns.captured(rank, "1", rank, "node" + rank / 2));
      recording.add(message(rank, (rank + 1) % 4, 100, "logical"));
    }
    capture.addAll(List.of(message(1, 2, 100, "wire"), message(3, 0, 100, "wire")));

    Diff diff = diff(recording, capture);

    assertThat(diff.changes()).isEmpty();
    assertThat(String.join("; ", diff.omissions())).contains("cannot see", "time per call");
  }

  @Test
  void leavesOutThePairsThatACaptureOnOneHostCannotSee() {
    List<Row> recording = recorded();
    List<Row> capture = new ArrayList<>();
    for (int rank = 0; rank < 4; rank++) {
      capture.add(TestRuns.captured(rank, "1", rank, "node" + rank));
      capture.add(
          new FlowRow(0, rank, 1L, "ib", 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, "RC", null, null, 0));
      recording.add(message(rank, (rank + 1) % 4, 100, "logical"));
    }
    capture.addAll(List.of(message(0, 1, 100, "wire"), message(3, 0, 100, "wire")));

    Diff diff = diff(recording, capture);

    assertThat(diff.changes()).isEmpty();
    assertThat(String.join("; ", diff.omissions())).contains("cannot see");
  }

  @Test
  void comparesTheTotalsOfSendersAboveHalfAMillionPairs() {
    int ranks = 708;
    List<Row> before = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      before.add(new EndpointRow(rank, "1", rank, "n", null, rank, "app", 0L, SECOND, true, null));
      before.add(new CommunicatorRow(0, rank, rank, null));
      before.add(new CollectiveRow(rank, null, SECOND, 1, 0, "to-others", null, 1000));
    }
    List<Row> after = new ArrayList<>(before);
    after.add(message(7, 9, 500L * (ranks - 1), "logical"));

    Diff diff = diff(before, after);

    assertThat(diff.changes())
        .filteredOn(change -> change.aspect() == Aspect.PAIR)
        .extracting(Change::item, Change::before, Change::percent, Change::significant)
        .containsExactly(tuple("7 -> all", 1000.0 * (ranks - 1), 50.0, true));
    assertThat(diff.omissions()).singleElement().asString().contains("each sender's total");
  }

  @Test
  void saysWhenThereWasNothingToCompare() {
    assertThat(diff(recorded(), recorded()).omissions())
        .singleElement()
        .asString()
        .contains("neither side has messages or calls");
  }

  private Diff diff(List<Row> before, List<Row> after) {
    try (Dataset a = open("a.weft", before);
        Dataset b = open("b.weft", after)) {
      return Diff.of(new Side(a, TimeRange.ALL), new Side(b, TimeRange.ALL));
    }
  }

  private Dataset open(String name, List<Row> rows) {
    return Dataset.open(TestRuns.write(folder.resolve(name), sink -> rows.forEach(sink::add)));
  }

  private static List<Row> recorded() {
    List<Row> rows = new ArrayList<>();
    for (int rank = 0; rank < 4; rank++) {
      rows.add(
          new EndpointRow(rank, "1", rank, "n", null, rank, "app", 0L, 10 * SECOND, true, null));
    }
    return rows;
  }

  private static MessageRow message(int src, int dst, long bytes, String origin) {
    return new MessageRow(
        src, dst, SECOND, null, 1, bytes, 0, null, "p2p", origin, null, null, null, null);
  }

  private static ProfileRow calls(String name, long timeNs) {
    return calls("mpi", name, timeNs);
  }

  private static ProfileRow calls(String api, String name, long timeNs) {
    return new ProfileRow(
        0, 0L, 10 * SECOND, api, name, null, null, 1, timeNs, null, null, null, false, false);
  }
}
