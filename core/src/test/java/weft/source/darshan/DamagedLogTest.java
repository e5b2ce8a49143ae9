package weft.source.darshan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.WeftException;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.table.EndpointRow;
import weft.table.Row;
import weft.table.RowSink;

class DamagedLogTest {
  private static final int NAMES_MAP = 32;

  @TempDir Path folder;

  private final TestLog log =
      new TestLog().name(1, "/a").posix(4, 1, 0, 1, 100, 1).posix(4, 1, 1, 2, 200, 1);

  @Test
  void namesTheModuleOfAPartialLog() throws IOException {
    log.partialMask = 1 << 1;

    assertThat(read(log.bytes()).warnings)
        .singleElement()
        .asString()
        .contains("incomplete", "POSIX");
  }

  @Test
  void skipsUnknownModulesAndVersions() throws IOException {
    ReadRows rows =
        read(log.add(40, 1, ByteBuffer.allocate(8)).add(9, 7, ByteBuffer.allocate(8)).bytes());

    assertThat(String.join("\n", rows.warnings)).contains("module 40", "STDIO", "version 7");
    assertThat(rows.profile("posix", "write")).hasSize(2);
  }

  @Test
  void losesNothingToACutOffLustreModule() throws IOException {
    byte[] bytes = log.add(8, 2, ByteBuffer.allocate(80)).bytes();
    ReadRows rows = read(Arrays.copyOf(bytes, bytes.length - 5));

    assertThat(rows.warnings).singleElement().asString().contains("LUSTRE");
    assertThat(rows.profile("posix", "write")).hasSize(2);
  }

  @Test
  void dropsOnlyTheStreamThatFailsItsChecksum() throws IOException {
    byte[] bytes = log.bytes();
    bytes[bytes.length - 1] ^= 1;
    ReadRows rows = read(bytes);

    assertThat(rows.warnings).singleElement().asString().contains("POSIX module is damaged");
    assertThat(rows.profile("posix", "write")).extracting("bytes").containsExactly(100L);
  }

  @Test
  void namesFilesByIdIfTheirNamesAreUnreadable() throws IOException {
    byte[] bytes = log.bytes();
    bytes[(int) ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong(NAMES_MAP)] = 0;
    ReadRows rows = read(bytes);

    assertThat(rows.warnings).singleElement().asString().contains("names of files");
    assertThat(rows.profile("posix", "write")).extracting("file").containsOnly("<record 1>");
  }

  @Test
  void callsALogWithoutAHeaderUnfinishedWhateverItsName() throws IOException {
    byte[] bytes = log.bytes();
    Arrays.fill(bytes, 0, 1328, (byte) 0);
    Path unfinished = Files.write(folder.resolve("renamed"), bytes);
    DarshanFormat format = new DarshanFormat();

    assertThat(format.recognizes(new InputFile(unfinished))).isTrue();
    assertThatThrownBy(() -> ReadRows.of(format, unfinished)).hasMessageContaining("unfinished");
    ReadRows withOthers = ReadRows.of(format, unfinished, log.write(folder.resolve("whole")));
    assertThat(withOthers.warnings).singleElement().asString().contains("renamed", "unfinished");
    assertThat(withOthers.profile("posix", "write")).hasSize(2);
  }

  @Test
  void marksTheRanksOfAJobWithoutAnEndAsUnfinished() throws IOException {
    log.endS = 0;
    ReadRows rows = read(log.bytes());

    assertThat(rows.warnings).singleElement().asString().contains("unfinished");
    assertThat(rows.all(EndpointRow.class)).extracting("finished").containsOnly(false);
  }

  @Test
  void refusesBillionsOfRanks() {
    log.ranks = 1L << 40;

    assertThatThrownBy(() -> read(log.bytes())).hasMessageContaining("1099511627776 ranks");
  }

  @ParameterizedTest
  @ValueSource(ints = {TestLog.ZLIB, TestLog.BZIP2, TestLog.NONE})
  void readsOrRefusesMutatedLogsInLittleMemory(int compression) throws IOException {
    TestLog whole = new TestLog(321, ByteOrder.BIG_ENDIAN, compression).name(1, "/a");
    whole.posix(4, 1, 0, 2, 200, 1).mpiio(3, 1, -1, 2, 200, 2).stdio(2, 1, 1, 1, 1, 1);
    byte[] sound = whole.dxt(false, 1, 1, 0, 1, 2).dxt(true, 2, 1, 0, 0, 3).heatmap(0, 5).bytes();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Random random = new Random(compression);
    int read = 0;
    for (int round = 0; round < 300; round++) {
      Path file = Files.write(folder.resolve("mutant"), mutate(sound, random));
      long before = threads.getCurrentThreadAllocatedBytes();
      long rows = countRows(file);
      read += rows > 0 ? 1 : 0;
      assertThat(threads.getCurrentThreadAllocatedBytes() - before)
          .isLessThan((100 << 20) + 300 * rows);
    }
    assertThat(read).isBetween(100, 299);
  }

  private static byte[] mutate(byte[] sound, Random random) {
    byte[] bytes =
        Arrays.copyOf(
            sound, random.nextInt(5) == 0 ? 8 + random.nextInt(sound.length) : sound.length);
    long[] extremes = {-1, 0, Long.MAX_VALUE, Long.MIN_VALUE, Integer.MAX_VALUE};
    for (int change = random.nextInt(4); change >= 0; change--) {
      if (random.nextBoolean()) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      } else {
        int at = random.nextInt(bytes.length / 8) * 8;
        ByteBuffer.wrap(bytes).putLong(at, extremes[random.nextInt(extremes.length)]);
      }
    }
    return bytes;
  }

  /** 0 if the log is refused. */
  private static long countRows(Path file) {
    long[] rows = {0};
    RowSink counter =
        new RowSink() {
          @Override
          public void add(Row row) {
            rows[0]++;
          }

          @Override
          public void warn(String message) {
            assertThat(message).startsWith(file.toString());
          }
        };
    try {
      new DarshanFormat()
          .group(List.of(new InputFile(file)))
          .get(0)
          .read(HostClocks.AGREEING, counter);
    } catch (WeftException refusal) {
      assertThat(refusal).hasMessageStartingWith(file.toString());
    }
    return rows[0];
  }

  private ReadRows read(byte[] bytes) throws IOException {
    return ReadRows.of(new DarshanFormat(), Files.write(folder.resolve("log"), bytes));
  }
}
