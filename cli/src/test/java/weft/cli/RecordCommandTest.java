package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Recorded.EXEC;
import static weft.cli.Recorded.WEFT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.run.Manifest;

class RecordCommandTest {
  private static final String WRITTEN = "SELECT sum(bytes) FROM calls WHERE file LIKE '%/out'";

  @TempDir Path folder;

  @Test
  void leavesTheJobItsOutputArgumentsLocaleAndStatus() {
    String script = "printf 12345 >out; echo \"$LC_ALL\" $home$lib$_JAVA_SR_SIGNUM \"$@\"; exit 3";

    Outcome job =
        Commands.run(
            folder,
            "env",
            "LC_ALL=C",
            "home=h",
            "lib=l",
            WEFT,
            "record",
            "-o",
            "a job.weft",
            "sh",
            "-c",
            script,
            "sh",
            "-o",
            "--",
            "@x");

    assertThat(job.status()).isEqualTo(3);
    assertThat(job.out()).isEqualTo("C hl -o -- @x\n");
    assertThat(job.err()).contains("weft report 'a job.weft'").doesNotContain("diagnosis failed");
    Recorded recorded = new Recorded(job, folder.resolve("a job.weft"));
    assertThat(recorded.sql(WRITTEN)).containsExactly("5");
    assertThat(recorded.sql("SELECT count(DISTINCT time_ns) >= 2 FROM counters"))
        .containsExactly("true");
    assertThat(recorded.run().resolve("raw")).doesNotExist();
    assertThat(Manifest.read(recorded.run()).parameters()).containsEntry("exit-status", "3");
  }

  @Test
  void replacesARunOnlyWithForceAndOnlyForACommandThatExists() {
    Recorded first =
        new Recorded(write(5, "--convert=always").succeeded(), folder.resolve("job.weft"));

    assertThat(write(6, "--convert=always").err()).contains("--force");
    assertThat(
            Commands.run(folder, WEFT, "record", "-o", "job.weft", "--force", "no-such-program")
                .status())
        .isEqualTo(127);
    assertThat(first.sql(WRITTEN)).containsExactly("5");
    write(7, "--force").succeeded();
    assertThat(first.sql(WRITTEN)).containsExactly("7");
  }

  @Test
  void aRecordingLeftRawOpensAndConvertsAsItSays() {
    Recorded job =
        new Recorded(write(5, "--convert=never").succeeded(), folder.resolve("job.weft"));

    assertThat(job.job().err()).contains("weft import job.weft -o job.weft");
    assertThat(job.sql(WRITTEN)).containsExactly("5");
    Commands.weft("import", job.run(), "-o", job.run()).succeeded();
    assertThat(job.run().resolve("manifest.json")).content().contains("\"of=out\"");
    assertThat(job.sql(WRITTEN)).containsExactly("5");
  }

  @Test
  void weftExecInsideTheLaunchLineLeavesTwoFilesForTheHost() throws IOException {
    Mpi mpi = Mpi.MPICH;
    Outcome outcome =
        Commands.run(folder, mpi.launch(2), EXEC, "-o", "raw", mpi.build("scenes.c"), "pass", 3);

    assertThat(Recorded.converted(folder, outcome).succeeded().matrix())
        .containsExactly("0,1,3,24");
    try (var files = Files.list(folder.resolve("raw"))) {
      assertThat(files).hasSize(2);
    }
  }

  @Test
  void openMpiTakesTheRecorderToOtherHosts() throws IOException {
    // Stands in for ssh, which passes no environment on.
    Path ssh = folder.resolve("remote-shell");
    Files.writeString(ssh, "#!/bin/sh\nshift\nexec env -i PATH=\"$PATH\" sh -c \"$*\"\n");
    assertThat(ssh.toFile().setExecutable(true)).isTrue();
    Mpi mpi = Mpi.OPEN_MPI;

    Recorded job =
        Recorded.job(
            folder,
            "--mode=profile",
            mpi.launch(2),
            "--mca",
            "plm_rsh_agent",
            ssh,
            "-H",
            "elsewhere:2",
            "--mca",
            "if_base_do_not_resolve",
            1,
            "-x",
            "HOME",
            mpi.build("scenes.c"),
            "pass",
            3);

    assertThat(job.succeeded().matrix()).containsExactly("0,1,3,24");
    assertThat(job.sql("SELECT count(*) FROM calls")).containsExactly("0");
  }

  @Test
  void passesOnASignalThatJavaWouldTake() {
    String script =
        "trap 'echo got; exit 4' USR2; sleep 1; kill -USR2 $PPID; for i in $(seq 200); do sleep 0.1; done";

    Outcome job = Commands.run(folder, WEFT, "record", "-o", "job.weft", "sh", "-c", script);

    assertThat(job.status()).isEqualTo(4);
    assertThat(job.out()).isEqualTo("got\n");
  }

  @Test
  void refusesToRunOncePerRank() {
    Outcome outcome = Commands.run(folder, "env", "PMI_SIZE=4", WEFT, "record", "true");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("use weft-exec");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"--period, 10us", "--period, soon", "--ranks, 4-2", "--max-size, 0", "--mode, fast"})
  void bothFormsRefuseABadOptionBeforeTheJobStarts(String option, String value) {
    Path touched = folder.resolve("touched");

    assertThat(Commands.weft("record", option, value, "touch", touched).status()).isEqualTo(2);
    assertThat(Commands.run(folder, EXEC, option, value, "touch", touched).status()).isEqualTo(2);
    assertThat(folder).isEmptyDirectory();
  }

  private Outcome write(int bytes, String option) {
    return Commands.run(
        folder,
        WEFT,
        "record",
        "-o",
        "job.weft",
        option,
        "--",
        "dd",
        "if=/dev/zero",
        "of=out",
        "count=1",
        "bs=" + bytes);
  }
}
