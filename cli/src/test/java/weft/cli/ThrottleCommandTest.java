package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Recorded.WEFT;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Manifest;

/** Times have lower bounds only, since a busy machine may make anything slower. */
class ThrottleCommandTest {
  private static final Path EXEC = Commands.HOME.resolve("native/build/weft-exec");
  private static final int BYTES = 400_000;
  private static final int BLOCK = 150_001;

  /** What those bytes take at 4 MB/s, less the credit that the throttle may save up. */
  private static final double LEAST_S = 0.097;

  /** The same, where time that earlier transfers lost may be made up for. */
  private static final double LEAST_LATER_S = 0.8 * LEAST_S;

  private static final List<Object> THROTTLED = List.of(EXEC, "--no-record", "--throttle=4MB/s");

  @TempDir Path folder;

  private final Path paced = Mpi.compile("cc", "paced.c", "-O2", "-pthread");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "write",
        "append",
        "pwrite",
        "writev",
        "pwritev2",
        "fwrite",
        "putc",
        "fprintf",
        "aio_write",
        "lio_listio"
      })
  void pacesEachFormOfWriteAndLeavesTheSameFile(String form) {
    Outcome job = Commands.run(folder, THROTTLED, paced, form, "out", BYTES, BLOCK);

    assertThat(seconds(job)).isGreaterThan(LEAST_S);
    assertThat(folder.resolve("out")).hasBinaryContent(pattern());
  }

  @ParameterizedTest
  @ValueSource(strings = {"read", "pread", "readv", "fread", "getc", "aio_read"})
  void pacesEachFormOfRead(String form) throws IOException {
    Files.write(folder.resolve("in"), pattern());

    assertThat(seconds(Commands.run(folder, THROTTLED, paced, form, "in", BYTES, BLOCK)))
        .isGreaterThan(LEAST_S);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sendfile", "copy_file_range"})
  void countsBothEndsOfACopy(String form) throws IOException {
    Files.write(folder.resolve("in"), pattern());

    assertThat(seconds(script("\"$@\" <in", paced, form, "out", BYTES, BLOCK)))
        .isGreaterThan(2 * LEAST_S);
    assertThat(folder.resolve("out")).hasBinaryContent(pattern());
  }

  @Test
  void pacesANamedPipe() {
    String relayed = "mkfifo pipe; LD_PRELOAD= cat pipe >out & \"$@\"; wait";

    assertThat(seconds(script(relayed, paced, "write", "pipe", BYTES, BLOCK)))
        .isGreaterThan(LEAST_S);
    assertThat(folder.resolve("out")).hasBinaryContent(pattern());
  }

  @Test
  void sharesTheRateAmongProcessesAndThreadsAlsoAfterOneIsKilled() {
    String jobs =
        """
        "$1" write endless 1000000000 50000000 & sleep 0.05; kill -9 $!
        "$1" write a 100000 100 2 & "$1" fwrite b 100000 100000 2; wait
        """;

    assertThat(seconds(script(jobs, paced))).isGreaterThan(LEAST_LATER_S);
  }

  @Test
  void savesUpNoCreditInAPause() {
    String paused = "printf x >first; sleep 0.2; \"$@\"";

    assertThat(seconds(script(paused, paced, "write", "out", BYTES, BLOCK))).isGreaterThan(LEAST_S);
  }

  @ParameterizedTest
  @EnumSource
  void sharesTheRateAmongRanksThatEachRunWeftExec(Mpi mpi) {
    Outcome job =
        Commands.run(folder, mpi.launch(2), THROTTLED, mpi.build("checkpoint.c"), BYTES / 2);

    assertThat(seconds(job)).isGreaterThan(LEAST_LATER_S);
    assertThat(folder.resolve("checkpoint"))
        .hasContent("a".repeat(BYTES / 2) + "b".repeat(BYTES / 2));
  }

  @Test
  void leavesResultsErrorsAndPositionsAsTheKernelGivesThem() throws IOException {
    Path edges = Mpi.compile("cc", "edges.c", "-pthread");
    Path plain = Files.createDirectory(folder.resolve("plain"));
    String expected = Commands.run(plain, edges).succeeded().out();

    Outcome job = Commands.run(folder, EXEC, "--no-record", "--throttle=10MB/s", edges);

    assertThat(job.succeeded().out()).isEqualTo(expected).contains("whole records: 3");
    assertThat(folder.resolve("file")).hasSameBinaryContentAs(plain.resolve("file"));
    assertThat(folder.resolve("limited")).hasSameBinaryContentAs(plain.resolve("limited"));
  }

  /** At 1 kB/s, any of these would outlast the test's patience. */
  @Test
  void leavesAloneWhatIsNotStorageOrLiesOutsideThePaths() throws IOException {
    Files.createDirectory(folder.resolve("slow"));
    Files.write(folder.resolve("libbig.so.1"), pattern());
    List<Object> crawling = List.of(EXEC, "--no-record", "--throttle=1kB/s");
    String notStorage = "cat libbig.so.1 /bin/bash /proc/self/smaps | cat >/dev/null";

    Commands.run(folder, crawling, "sh", "-c", notStorage).succeeded();
    Commands.run(folder, crawling, "--path=slow", paced, "write", "slower", BYTES, BLOCK)
        .succeeded();
    assertThat(folder.resolve("slower")).hasBinaryContent(pattern());
  }

  @Test
  void findsAPathBehindALink() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("a b")));
    List<String> paths = List.of("--path=/var", "--path=link/");

    assertThat(seconds(Commands.run(folder, THROTTLED, paths, paced, "write", "a b/f", BYTES, 99)))
        .isGreaterThan(LEAST_S);
  }

  @Test
  void recordsNothingPassesSignalsOnAndEndsAsTheJobDoes() throws Exception {
    String script = "trap 'exit 7' TERM; echo $WEFT_THROTTLE; while :; do sleep 0.05; done";
    ProcessBuilder builder =
        Commands.builder(folder, WEFT, "throttle", "--rate", "1.6Gb/s", "sh", "-c", script);
    builder.environment().put("WEFT_OUTPUT", folder.toString());
    Process weft = builder.start();

    assertThat(weft.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("200000000");
    weft.toHandle().destroy();
    assertThat(weft.waitFor()).isEqualTo(7);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void recordsEachCallOnceWithItsWaitAndNotesTheRate() {
    Recorded job = Recorded.job(folder, "--throttle=4MB/s", paced, "write", "out", BYTES, BYTES);

    assertThat(
            job.succeeded().sql("SELECT bytes, duration_ns > 97e6 FROM calls WHERE name='write'"))
        .containsExactly(BYTES + ",true");
    assertThat(Manifest.read(job.run()).parameters()).containsEntry("throttle", "4000000");
  }

  @Test
  void throttlesWhatItRecords() {
    Path run = folder.resolve("job.weft");
    List<Object> job = List.of(paced, "write", "out", BYTES, BLOCK);

    assertThat(
            seconds(
                Commands.run(
                    folder, WEFT, "record", "-o", run, "--throttle=4MB/s", "--path=.", job)))
        .isGreaterThan(LEAST_S);
    assertThat(Manifest.read(run).parameters())
        .containsEntry("throttle", "4000000")
        .containsKey("throttle-paths");
  }

  @ParameterizedTest
  @CsvSource({
    "200MB/s, 200000000",
    "1.5 GiB/s, 1610612736",
    "80Mbit/s, 10000000",
    "1Gbps, 125000000",
    "64kB/sec, 64000",
    "2e6, 2000000"
  })
  void readsARateAlikeInBothPrograms(String rate, long bytesPerSecond) {
    assertThat(new Converters.ThrottleRate().convert(rate)).isEqualTo(bytesPerSecond);
    assertThat(
            Commands.run(folder, EXEC, "--no-record", "--throttle", rate, "printenv").out().lines())
        .contains("WEFT_THROTTLE=" + bytesPerSecond);
  }

  @ParameterizedTest
  @CsvSource({
    "fast, not a rate",
    "200MB, not a rate",
    "-5MB/s, not a rate",
    "200mb/s, bytes or bits",
    "200, below 1kB/s",
    "0MB/s, below 1kB/s",
    "1e30, too large"
  })
  void refusesARateAlikeInBothPrograms(String rate, String cause) {
    for (Outcome outcome :
        List.of(
            Commands.weft("throttle", "--rate=" + rate, "true"),
            Commands.run(folder, EXEC, "--throttle=" + rate, "true"))) {
      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.err()).hasLineCount(1).contains(cause);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, throttle true, --rate",
    "2, throttle --rate 1MB/s, COMMAND",
    "1, throttle --rate 1MB/s --path nowhere true, nowhere",
    "2, record --path . true, --throttle"
  })
  void namesWhatIsMissing(int status, String line, String cause) {
    Outcome outcome = Commands.weft(List.of(line.split(" ", -1)));

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }

  private Outcome script(String text, Object... arguments) {
    return Commands.run(folder, THROTTLED, "sh", "-c", text, "sh", List.of(arguments));
  }

  /** From the first of the times that the job printed to the last. */
  private static double seconds(Outcome job) {
    DoubleSummaryStatistics times =
        Stream.of(job.succeeded().out().strip().split("\\s+", -1))
            .mapToDouble(Double::parseDouble)
            .summaryStatistics();
    return times.getMax() - times.getMin();
  }

  private static byte[] pattern() {
    byte[] bytes = new byte[BYTES];
    for (int i = 0; i < BYTES; i++) {
      bytes[i] = (byte) (i % 251);
    }
    return bytes;
  }
}
