package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Recorded.EXEC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The job runs as it would without Weft, whatever surrounds it. */
class HarmlessRecorderTest {
  private static final Mpi MPI = Mpi.OPEN_MPI;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void keepsThreadsApartAndFollowsRequestsBetweenThem(Mpi mpi) {
    Recorded job =
        Recorded.job(folder, mpi.launch(2), mpi.build("scenes.c"), "threads").succeeded();

    assertThat(job.matrix()).containsExactly("0,1,151,1216", "1,0,151,1216");
    assertThat(
            job.sql(
                """
                SELECT post.thread = done.thread, count(*) FROM messages m
                JOIN calls post ON post.endpoint = dst AND post.seq = recv_post_call
                JOIN calls done ON done.endpoint = dst AND done.seq = recv_done_call
                WHERE m.bytes = 4 * tag AND post.bytes = m.bytes GROUP BY 1
                """))
        .containsExactlyInAnyOrder("true,300", "false,2");
  }

  @Test
  void neverTouchesABuffer() {
    Recorded job = Recorded.job(folder, MPI.launch(2), MPI.build("scenes.c"), "unreadable");

    assertThat(job.succeeded().mpiTally()).contains("MPI_Send,2,0", "MPI_Recv,2,0");
    assertThat(job.matrix()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--output=raw", "--no-record"})
  void narrowsLargeCountsOnACommunicatorThatHasAFreedOnesHandle(String option) {
    Outcome job =
        Commands.run(
            folder,
            EXEC,
            "--throttle=1GB/s",
            option,
            MPI.launch(2),
            MPI.build("scenes.c"),
            "large");

    assertThat(job.succeeded().out()).isEqualTo("0 -1\n0 1\ndone\n");
    Recorded.stopAgent(folder);
  }

  @Test
  void livesBesideAnotherPreloadedTool() {
    Outcome outcome = besideAnotherTool(2, "pass", "7");

    assertThat(outcome.succeeded().out()).contains("the other tool saw 7 sends");
    assertThat(Recorded.converted(folder, outcome).mpiTally())
        .containsExactlyInAnyOrder(
            "MPI_Init_thread,2,",
            "MPI_Send,7,56",
            "MPI_Irecv,7,56",
            "MPI_Wait,7,",
            "MPI_Finalize,2,");
  }

  @Test
  void handsAnotherToolTheNameOfARegionAndTheExit() {
    assertThat(besideAnotherTool(1, "named").succeeded().out())
        .isEqualTo("the other tool left the solver\n");
    Recorded.stopAgent(folder);
  }

  @Test
  void passesAnUnknownMpiThroughWithOneWarning() {
    Path library = Mpi.compile("cc", "other_mpi.c", "-DLIBRARY", "-shared", "-fPIC");
    Path program = Mpi.compile("cc", "other_mpi.c", library.toString());

    Recorded job = Recorded.job(folder, "sh", "-c", "$0 && $0", program).succeeded();

    assertThat(job.job().out()).isEqualTo("sent 1 2 3 4 5\n".repeat(2));
    assertThat(job.job().err()).containsOnlyOnce("neither Open MPI nor");
    assertThat(job.warnings()).containsOnlyOnce("neither Open MPI nor");
  }

  @Test
  void doesNothingWhereItIsLoadedWithoutItsSettings() {
    Outcome job =
        Commands.run(
            folder,
            EXEC,
            "-o",
            "raw",
            Mpi.MPICH.launch(2),
            "env",
            "-u",
            "WEFT_OUTPUT",
            Mpi.MPICH.build("scenes.c"),
            "poll");

    assertThat(job.succeeded().out()).isEqualTo("done\n");
  }

  @Test
  void aFullDiskGivesOneWarning() throws IOException {
    String host = Commands.run(folder, "uname", "-n").out().strip();
    Path raw = Files.createDirectory(folder.resolve("raw"));
    Files.createSymbolicLink(raw.resolve(host + ".trace"), Path.of("/dev/full"));

    Outcome job =
        Commands.run(
            folder, EXEC, "-o", raw, MPI.launch(2), MPI.build("scenes.c"), "pass", 200_000);

    assertThat(job.succeeded().out()).isEqualTo("done\n");
    assertThat(job.err().lines()).singleElement().asString().contains("no space left");
  }

  @Test
  void aFileSizeLimitDoesNotKillTheJob() {
    String limited = "ulimit -f 100; exec dd if=/dev/zero of=out bs=1 count=40000 status=none";

    Recorded job = Recorded.job(folder, "sh", "-c", limited).succeeded();

    assertThat(folder.resolve("out")).hasSize(40_000);
    assertThat(job.job().err()).containsOnlyOnce("the job goes on unrecorded");
    assertThat(job.warnings()).contains("cut off");
  }

  @Test
  void leavesTheJobItsVariablesAndExportedFunctions() {
    String script =
        "module() { echo $home; }; export -f module; home=h $0 --throttle=1GB/s --no-record bash -c module";

    assertThat(Commands.run(folder, "bash", "-c", script, EXEC).succeeded().out()).isEqualTo("h\n");
  }

  @Test
  void leavesNoDescriptorInTheJob() {
    List<String> list = List.of("sh", "-c", "echo x >file; ls /proc/$$/fd");

    assertThat(Recorded.job(folder, list).job().out()).isEqualTo(Commands.run(folder, list).out());
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void sharesNoMemoryWithAnAgentOfAnotherUser() throws IOException {
    Path agent = Files.copy(Recorded.AGENT, folder.resolve("weft-agent"));
    Path raw = Files.createDirectory(folder.resolve("raw")).toRealPath();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    // The name of its socket goes by the real user, and its rights by the effective one.
    Commands.run(folder, "setpriv", "--euid=65534", agent, "serve", raw).succeeded();

    Recorded job = Recorded.job(folder, "sh", "-c", "printf 12345 >out").succeeded();

    assertThat(job.warnings()).contains("weft-agent did not start");
    assertThat(job.sql("SELECT sum(bytes) FROM calls WHERE file LIKE '%/out'"))
        .containsExactly("5");
  }

  @Test
  void namesTheRanksThatWereNotRecorded() {
    Path program = MPI.build("scenes.c");

    Recorded job =
        Recorded.job(
            folder,
            MPI.launch(1),
            "env",
            "-u",
            "LD_PRELOAD",
            program,
            "pass",
            5,
            ":",
            "-n",
            1,
            program,
            "pass",
            5);

    assertThat(job.succeeded().warnings())
        .contains("1 of 2 ranks was not recorded (0)", "LD_PRELOAD");
    assertThat(job.matrix()).containsExactly("0,1,5,40");
  }

  @ParameterizedTest
  @EnumSource
  void tellsTwoLaunchesOfAScriptApart(Mpi mpi) {
    String twice = "%1$s $0 pass 3 && %1$s $0 pass 4".formatted(String.join(" ", mpi.launch(2)));

    Recorded job = Recorded.job(folder, "sh", "-c", twice, mpi.build("scenes.c")).succeeded();

    assertThat(
            job.sql(
                "SELECT job, count(recv_ns) FROM messages JOIN endpoints ON id = src GROUP BY 1"))
        .containsExactlyInAnyOrder("1,3", "2,4");
  }

  private Outcome besideAnotherTool(int ranks, String... scene) {
    Path tool = MPI.build("mpicc", "other_tool.c", "-shared", "-fPIC");
    List<Object> rank = List.of(EXEC, "-o", "raw", MPI.build("scenes.c"));
    return Commands.run(
        folder, MPI.launch(ranks), "-x", "LD_PRELOAD=" + tool, rank, List.of(scene));
  }
}
