package weft.source.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weft.WeftException;
import weft.source.ReadRows;
import weft.table.CallRow;
import weft.table.EndpointRow;
import weft.table.ProfileRow;

class DamagedTraceTest {
  private static final Path RING = Path.of("src/test/resources/otf2/ring_trace");

  @TempDir Path folder;

  @Test
  void keepsWhatPrecedesACutAndTheOtherRanks() throws IOException {
    Path anchor = copyOfRing();
    Path cut = folder.resolve("eztrace_log/0.evt");
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 600));
    Files.delete(folder.resolve("eztrace_log/536870911.evt"));

    ReadRows rows = TestTrace.read(anchor, folder);

    assertThat(rows.all(EndpointRow.class))
        .extracting(EndpointRow::finished)
        .containsExactly(false, null, true, true);
    assertThat(rows.profile("mpi", "MPI_Isend"))
        .extracting(ProfileRow::endpoint)
        .containsExactly(0, 2, 3);
    assertThat(rows.warnings.get(0)).contains("2 threads", "0.evt is cut off at byte 600");
  }

  @Test
  void refusesATraceWithoutDefinitions() throws IOException {
    Path anchor = copyOfRing();
    Files.delete(folder.resolve("eztrace_log.def"));

    assertThatThrownBy(() -> TestTrace.read(anchor, folder))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("eztrace_log.def is missing");
  }

  @Test
  @Timeout(20)
  void believesNoLengthOrCountOfGigabytes() throws IOException {
    TestTrace trace = new TestTrace(1);
    TestFile events = trace.events(0).enter(1, trace.region("solve"));
    events.raw((byte) 14, (byte) 0xff, events.full(3L << 30));
    trace.definitions.record(18, 7, -1, (byte) 0, Integer.MAX_VALUE);

    ReadRows rows = TestTrace.read(trace.write(folder), folder);

    assertThat(rows.all(CallRow.class)).hasSize(1);
    assertThat(rows.warnings).hasSize(2).allMatch(text -> text.contains("is damaged at byte"));
  }

  @Test
  @Timeout(120)
  void survivesMutations() throws IOException {
    Path anchor = copyOfRing();
    List<Path> files = filesIn(folder);
    Random random = new Random(7);
    int read = 0;
    for (int round = 0; round < Integer.getInteger("mutations", 400); round++) {
      Path file = files.get(random.nextInt(files.size()));
      byte[] sound = Files.readAllBytes(file);
      byte[] bytes =
          round % 5 == 0 ? Arrays.copyOf(sound, 1 + random.nextInt(sound.length)) : sound.clone();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        bytes[random.nextInt(bytes.length)] =
            (byte) random.nextInt(random.nextBoolean() ? 256 : 32);
      }
      Files.write(file, bytes);
      try {
        assertThat(TestTrace.read(anchor, folder).all(CallRow.class))
            .allMatch(call -> call.durationNs() >= 0);
        read++;
      } catch (WeftException refused) {
        assertThat(refused).hasMessageContaining("eztrace_log");
      }
      Files.write(file, sound);
    }
    assertThat(read).isGreaterThan(360);
  }

  private Path copyOfRing() throws IOException {
    Files.createDirectory(folder.resolve("eztrace_log"));
    for (Path file : filesIn(RING)) {
      Files.copy(file, folder.resolve(RING.relativize(file)));
    }
    return folder.resolve("eztrace_log.otf2");
  }

  private static List<Path> filesIn(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
