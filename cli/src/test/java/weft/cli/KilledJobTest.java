package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Recorded.WEFT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that does not end well keeps its calls, and shows where each rank was. */
@Timeout(120)
class KilledJobTest {
  private static final Mpi MPI = Mpi.OPEN_MPI;
  private static final String STOPS =
      "SELECT rank, stopped_in FROM endpoints WHERE NOT finished ORDER BY 1";
  private static final List<String> HUNG = List.of("0,MPI_Recv", "1,MPI_Barrier");

  @TempDir Path folder;

  @Test
  void aCrashKeepsEveryCall() {
    Outcome outcome =
        Commands.run(
            folder,
            WEFT,
            "record",
            "-o",
            "job.weft",
            "--",
            MPI.launch(2),
            MPI.build("scenes.c"),
            "crash");
    Recorded job = new Recorded(outcome, folder.resolve("job.weft"));

    assertThat(outcome.status()).isEqualTo(128 + 9);
    assertThat(job.matrix()).containsExactly("0,1,10,80");
    assertThat(job.sql(STOPS)).containsExactly("0,MPI_Recv", "1,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trace", "profile"})
  void opensAfterEveryProcessIsKilled(String mode) throws Exception {
    Process weft = startHanging(mode);
    Recorded job = awaitHang();
    String raw = folder.resolve("job.weft/raw").toRealPath().toString();
    List<ProcessHandle> agents =
        ProcessHandle.allProcesses()
            .filter(
                p -> p.info().arguments().map(List::of).equals(Optional.of(List.of("serve", raw))))
            .toList();
    List<ProcessHandle> all =
        Stream.of(agents.stream(), Stream.of(weft.toHandle()), weft.descendants())
            .flatMap(s -> s)
            .toList();

    all.forEach(ProcessHandle::destroyForcibly);
    weft.waitFor();

    assertThat(agents).hasSize(1);
    assertThat(job.sql(STOPS)).isEqualTo(HUNG);
    assertThat(job.matrix()).containsExactly("0,1,10,80");
    assertThat(job.warnings()).contains("2 of 2 ranks were cut short");
  }

  @Test
  void aSignalEndsTheJobAndStillGivesARun() throws Exception {
    Process weft = startHanging("trace");
    Recorded job = awaitHang();

    weft.destroy();

    assertThat(weft.waitFor()).isNotZero();
    assertThat(job.run().resolve("manifest.json")).exists();
    assertThat(job.sql("SELECT name FROM calls WHERE unfinished"))
        .containsExactlyInAnyOrder("MPI_Recv", "MPI_Barrier");
  }

  private Process startHanging(String mode) throws IOException {
    return Commands.builder(
            folder,
            WEFT,
            "record",
            "-o",
            "job.weft",
            "--mode",
            mode,
            "--",
            MPI.launch(2),
            MPI.build("scenes.c"),
            "hang")
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  /** A recording can be read while its job runs. */
  private Recorded awaitHang() throws InterruptedException {
    Path run = folder.resolve("job.weft");
    while (!Commands.weft("sql", run, STOPS, "--format=csv")
        .out()
        .lines()
        .toList()
        .containsAll(HUNG)) {
      Thread.sleep(200);
    }
    return new Recorded(new Outcome(0, "", ""), run);
  }
}
