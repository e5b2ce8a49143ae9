package weft.source.darshan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.table.CallRow;
import weft.table.EndpointRow;
import weft.table.IoBinRow;
import weft.table.IoSizeRow;
import weft.table.JobRow;
import weft.table.ProfileRow;

class DarshanTest {
  private static final long S = 1_000_000_000;
  private static final long START = TestLog.START_S * S;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "300, true, 0, 1, 1, 1",
    "310, false, 1, 2, 2, 1",
    "310, true, 2, 3, 2, 1",
    "320, false, 0, 4, 3, 2",
    "321, true, 1, 4, 3, 2",
    "341, false, 2, 4, 3, 2",
    "341, true, 0, 4, 3, 2"
  })
  void readsEveryVersionByteOrderAndCompression(
      int format, boolean bigEndian, int compression, int posix, int mpiio, int stdio)
      throws IOException {
    ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    TestLog log = new TestLog(format, order, compression).name(-5, "/ü").name(6, "/b");
    log.posix(posix, -5, 2, 7, 700, 1.5).posix(posix, -5, 3, 1, 200, 0.5);
    ReadRows rows = read(log.mpiio(mpiio, 6, -1, 3, 90, 2).stdio(stdio, 6, 0, 4, 44, 0.125));

    assertThat(rows.warnings).isEmpty();
    assertThat(rows.all(ProfileRow.class))
        .filteredOn(row -> row.bytes() != null)
        .extracting("api", "name", "endpoint", "file", "calls", "bytes", "timeNs", "endNs")
        .containsExactlyInAnyOrder(
            tuple("posix", "write", 2, "/ü", 7L, 700L, 3 * S / 2, START + 5 * S),
            tuple("posix", "write", 3, "/ü", 1L, 200L, S / 2, START + 5 * S),
            tuple("mpiio", "write", null, "/b", 3L, 90L, 2 * S, START + 5 * S),
            tuple("stdio", "read", 0, "/b", 4L, 44L, S / 8, START + 10 * S));
    assertThat(rows.profile("mpiio", "open")).extracting("calls").containsExactly(1L);
    assertThat(rows.profile("mpiio", "metadata")).extracting("timeNs").containsExactly(S / 4);
    assertThat(rows.all(IoSizeRow.class)).containsExactly(new IoSizeRow("posix", 101, 1024L, 0, 8));
  }

  @Test
  void describesTheJobOfALogWithoutModules() throws IOException {
    TestLog log = new TestLog();
    log.ranks = 100_000;
    ReadRows rows = read(log);

    long end = START + 10 * S;
    assertThat(rows.all(JobRow.class))
        .containsExactly(
            new JobRow("77", "1000", "/opt/bin/app -o /out", null, START, end, null, null));
    assertThat(rows.all(EndpointRow.class).size()).isEqualTo(100_000);
    assertThat(rows.all(EndpointRow.class).get(9))
        .isEqualTo(new EndpointRow(9, "77", 9, null, null, null, "app", START, end, true, null));
    assertThat(rows.all(ProfileRow.class)).isEmpty();
    assertThat(rows.warnings).isEmpty();
  }

  @Test
  void nestsThePosixCallsOnFilesOfMpiIo() throws IOException {
    TestLog log = new TestLog().name(1, "/mpi").name(2, "/own").mpiio(3, 1, -1, 2, 200, 3);
    ReadRows rows = read(log.posix(4, 1, 0, 2, 200, 2).posix(4, 2, 0, 1, 100, 1));

    assertThat(rows.profile("posix", "write"))
        .extracting("file", "nested")
        .containsExactly(tuple("/mpi", true), tuple("/own", false));
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "2, 3"})
  void ordersAndNestsSegmentsAndSetsOverlappingOnesApart(int posix, int mpiio) throws IOException {
    TestLog log = new TestLog().name(1, "/a").name(2, "/b").dxt(true, mpiio, 1, 1, 2, 5);
    ReadRows rows = read(log.dxt(false, posix, 1, 1, 3, 4).dxt(false, posix, 2, 1, 1, 2, 4.5, 6));

    assertThat(rows.all(CallRow.class))
        .extracting("seq", "thread", "parent", "api", "file", "startNs")
        .containsExactly(
            tuple(0L, 0, null, "posix", "/b", START + S),
            tuple(1L, 0, null, "mpiio", "/a", START + 2 * S),
            tuple(2L, 0, 1L, "posix", "/a", START + 3 * S),
            tuple(3L, 1, null, "posix", "/b", START + 9 * S / 2));
    assertThat(rows.all(EndpointRow.class).get(1).host()).isEqualTo("node1");
  }

  @Test
  void splitsTotalsThatDxtSawOnlyInPart() throws IOException {
    TestLog log = new TestLog().posix(4, 1, -1, 5, 500, 3);
    ReadRows rows = read(log.dxt(false, 1, 1, 0, 1, 1.5).dxt(false, 1, 1, 1, 2, 2.5));

    assertThat(rows.profile("posix", "write"))
        .extracting("traced", "calls", "bytes", "timeNs")
        .containsExactly(tuple(true, 2L, 200L, S), tuple(false, 3L, 300L, 2 * S));
  }

  @Test
  void sortsMoreSegmentsThanItHoldsInMemory() throws IOException {
    int each = 150_000;
    TestLog log = new TestLog(341, ByteOrder.LITTLE_ENDIAN, TestLog.NONE);
    for (int file = 0; file < 2; file++) {
      int shift = file;
      double[] times =
          IntStream.range(0, 2 * each)
              .mapToDouble(i -> (i / 2 * 2 + shift + i % 2) / 1e6)
              .toArray();
      log.dxt(false, 1, file, 0, times);
    }
    List<CallRow> calls = read(log).all(CallRow.class);

    assertThat(calls.size()).isEqualTo(2 * each);
    assertThat(calls.stream().filter(call -> call.startNs() != START + call.seq() * 1000))
        .isEmpty();
  }

  @Test
  void keepsHeatMapsOutOfTheProfile() throws IOException {
    ReadRows rows = read(new TestLog().heatmap(2, 0, 64, 0));

    assertThat(rows.all(IoBinRow.class))
        .containsExactly(new IoBinRow(2, START + S, START + 2 * S, "posix", 0, 64));
    assertThat(rows.all(ProfileRow.class)).isEmpty();
  }

  private ReadRows read(TestLog log) throws IOException {
    Path file = log.write(folder.resolve("log"));
    assertThat(new DarshanFormat().recognizes(new InputFile(file))).isTrue();
    return ReadRows.of(new DarshanFormat(), file);
  }
}
