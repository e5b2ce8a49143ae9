package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.cli.Commands.weft;
import static weft.cli.Monitored.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.cli.CounterTree.Sampling;

class MonitorCommandTest {
  private static final String CALLS = "weft_calls_total";
  private static final String BYTES = "weft_call_bytes_total";
  private static final String SECONDS = "weft_call_seconds_total";
  private static final String BARRIER = "\"MPI_Barrier\"";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"trace", "profile"})
  void followsAJobThroughALongCallAndIntoItsTables(String mode) throws IOException {
    Path run = folder.resolve("sweep/p2.weft");
    Files.createFile(folder.resolve("gate1"));
    try (Monitored monitor = new Monitored(folder.resolve("sweep"))) {
      Process job =
          Commands.builder(
                  folder,
                  List.of(Recorded.EXEC, "-o", run.resolve("raw"), "--mode", mode),
                  Mpi.OPEN_MPI.launch(2),
                  Mpi.OPEN_MPI.build("gated.c"))
              .start();
      try {
        await("the first half", () -> monitor.sum(BYTES, "MPI_Irecv", "\"sweep/p2\"") == 100_000);
        await("a stuck rank", () -> monitor.sum("weft_calls_in_progress", BARRIER) == 1);
        double stuckS = monitor.sum(SECONDS, BARRIER);
        await("its time to rise", () -> monitor.sum(SECONDS, BARRIER) > stuckS + 0.3);
        assertThat(monitor.sum(CALLS, BARRIER)).isEqualTo(3);
        assertThat(monitor.sum("weft_run_running")).isOne();
      } finally {
        Files.createFile(folder.resolve("gate2"));
        job.onExit().join();
      }
      await("the end", () -> monitor.sum("weft_run_running") == 0);
      Map<String, Double> fromRawFiles = monitor.scrape();
      weft("import", run.resolve("raw"), "-o", run).succeeded();
      FileUtils.deleteDirectory(run.resolve("raw").toFile());

      assertThat(monitor.sum(CALLS, "MPI_File_write_at")).isEqualTo(200);
      assertThat(monitor.sum(BYTES, "MPI_Send")).isEqualTo(200_000);
      assertThat(monitor.sum("weft_io_time_ratio")).isStrictlyBetween(0.0, 1.0);
      assertAgreeWithTables(fromRawFiles, run);
    }
  }

  @Test
  void showsASweepsRunUnderItsFinalNameWhileItIsRecorded() throws IOException {
    Path study = folder.resolve("study");
    String script = "echo abc >>out; until [ -e gate{n} ]; do sleep 0.05; done";
    try (Monitored monitor = new Monitored(study)) {
      Process sweep =
          Commands.builder(
                  folder,
                  Recorded.WEFT,
                  "sweep",
                  "--param=n=1,2",
                  "--repeat=1",
                  "-o",
                  study,
                  "--",
                  "sh",
                  "-c",
                  script)
              .start();
      try {
        await("the first run", () -> monitor.sum(BYTES, "\"write\"") == 4);
        Files.createFile(folder.resolve("gate1"));
        await("the second run", () -> monitor.sum(BYTES, "\"write\"") == 8);
        assertThat(monitor.sum("weft_run_running", "run=\"study/n")).isOne();
      } finally {
        FileUtils.touch(folder.resolve("gate1").toFile());
        FileUtils.touch(folder.resolve("gate2").toFile());
        await("the sweep to end", () -> monitor.sum("weft_run_running") == 0 && !sweep.isAlive());
      }
      assertThat(monitor.sum(BYTES, "\"write\"")).isEqualTo(8);
      assertThat(monitor.err.toString()).doesNotContain("warning");
    }
  }

  /** Pieces of 997 bytes end inside blocks, as a write that is under way does. */
  @ParameterizedTest
  @ValueSource(strings = {"requests.c", "scenes.c threads", "scenes.c poll"})
  void readsATraceThatArrivesInPiecesAsTheImportReadsItWhole(String line) throws IOException {
    List<String> words = List.of(line.split(" ", -1));
    Path program = Mpi.OPEN_MPI.build(words.get(0));
    Recorded job =
        Recorded.job(folder, Mpi.OPEN_MPI.launch(2), program, words.subList(1, words.size()))
            .succeeded();
    Path trace =
        FileUtils.listFiles(folder.resolve("raw").toFile(), new String[] {"trace"}, false)
            .iterator()
            .next()
            .toPath();
    byte[] bytes = Files.readAllBytes(trace);
    Path copy = Files.createDirectories(folder.resolve("copy/job")).resolve(trace.getFileName());
    try (Monitored monitor = new Monitored(copy.getParent())) {
      int piece = Math.max(997, bytes.length / 20);
      for (int at = 0; at < bytes.length; at += piece) {
        byte[] next = Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + piece));
        Files.write(copy, next, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        monitor.scrape();
      }
      // What has been read is not looked at again.
      Arrays.fill(bytes, 16, bytes.length, (byte) 0);
      Files.write(copy, bytes, StandardOpenOption.WRITE);
      assertAgreeWithTables(monitor.scrape(), job.run());
    }
  }

  @Test
  void keepsTheSumsOfManyShortProcessesAndStartsAnewForANewJob() throws IOException {
    try (Monitored monitor = new Monitored(folder.resolve("raw"))) {
      for (int processes : List.of(600, 3)) {
        FileUtils.deleteDirectory(folder.resolve("raw").toFile());
        String script = "for i in $(seq %d); do (echo abc >>out); done".formatted(processes);
        Commands.run(folder, Recorded.EXEC, "-o", "raw", "sh", "-c", script).succeeded();
        monitor.expectRestart();
        await("all writes", () -> monitor.sum(BYTES, "\"write\"") == 4 * processes);
        await("the agent to leave", () -> monitor.sum("weft_run_running") == 0);
      }
    }
  }

  @Test
  void countsAnAdaptersBytesAcrossAWrapAndItsPausesInSeconds() throws IOException {
    CounterTree tree = new CounterTree(folder);
    tree.putCxi("hni_sts_rx_ok_octets", (1L << 56) - 100, "10.0");
    tree.putCxi("hni_tx_paused_1", 5, "10.0");
    try (Monitored monitor = new Monitored(folder)) {
      try (Sampling sampling = tree.start()) {
        sampling.sample();
        assertThat(monitor.sum("weft_adapter_bytes_total")).isZero();
        tree.putCxi("hni_sts_rx_ok_octets", 400, "11.0");
        tree.putCxi("hni_tx_paused_1", 250_000_005, "11.0");
      }
      assertThat(monitor.sum("weft_adapter_bytes_total", "receive")).isEqualTo(500);
      assertThat(monitor.sum("weft_adapter_paused_seconds_total", "transmit")).isEqualTo(0.25);
    }
    try (Monitored monitor = new Monitored(tree.run())) {
      assertThat(monitor.sum("weft_adapter_bytes_total", "receive")).isEqualTo(500);
    }
  }

  @Test
  void keepsOddNamesAsTextAndServesTheOtherRunsBesideABrokenOne() throws IOException {
    SyntheticJob.write(folder.resolve("a/x\"} 1\n\\é.weft"));
    SyntheticJob.write(folder.resolve("a/job.weft"));
    Path twin = SyntheticJob.write(folder.resolve("b/job.weft"));
    Files.writeString(
        SyntheticJob.write(folder.resolve("a/bad.weft")).resolve("manifest.json"), "{");

    try (Monitored monitor =
        new Monitored(folder.resolve("a/job.weft"), folder.resolve("a"), twin)) {
      assertThat(monitor.scrape().keySet())
          .filteredOn(series -> series.startsWith("weft_run_running"))
          .containsExactlyInAnyOrder(
              "weft_run_running{run=\"job\"}",
              "weft_run_running{run=\"" + twin + "\"}",
              "weft_run_running{run=\"a/x\\\"} 1\\n\\\\é\"}");
      assertThat(monitor.scrape()).containsEntry("weft_monitor_unreadable_runs", 1.0);
      assertThat(monitor.err.toString()).containsOnlyOnce("bad.weft");
    }
  }

  @Test
  void refusesABusyPortAWrongAddressAndAFile() throws IOException {
    try (Monitored monitor = new Monitored(folder)) {
      Outcome busy = weft("monitor", "--listen", "127.0.0.1:" + monitor.port, folder);
      assertThat(busy.status()).isOne();
      assertThat(busy.err()).hasLineCount(1).contains("port " + monitor.port, "--listen");
    }
    assertThat(weft("monitor", "--listen=127.0.0.1:70000").status()).isEqualTo(2);
    assertThat(weft("monitor", "--listen=0", Files.createFile(folder.resolve("f"))).err())
        .contains("is a file");
  }

  /** The tables come from another decoder, and times from another fit of the clock. */
  private static void assertAgreeWithTables(Map<String, Double> live, Path run) {
    try (Monitored monitor = new Monitored(run)) {
      Map<String, Double> stored = monitor.scrape();
      assertThat(stored.keySet()).anyMatch(series -> series.startsWith(BYTES));
      assertThat(live).hasSameSizeAs(stored);
      live.forEach(
          (series, value) ->
              assertThat(stored.get(series.replace("run=\"sweep/", "run=\"")))
                  .as(series)
                  .isCloseTo(value, within(series.matches(".*(seconds|ratio).*") ? 0.001 : 0)));
    }
  }
}
