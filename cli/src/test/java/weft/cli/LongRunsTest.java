package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to keep a recording small lose no count. */
class LongRunsTest {
  private static final Mpi MPI = Mpi.OPEN_MPI;

  @TempDir Path folder;

  @Test
  void foldsPollsInsideTheirRegion() {
    Recorded job = Recorded.job(folder, MPI.launch(2), MPI.build("scenes.c"), "poll").succeeded();

    assertThat(job.mpiTally())
        .contains("MPI_Iprobe,200000,")
        .noneMatch(row -> row.startsWith("MPI_Wtime"));
    assertThat(
            job.sql(
                """
                SELECT c.name, p.name, sum(c.count), count(*) < 50,
                  bool_and(c.start_ns >= p.start_ns
                    AND c.start_ns + c.duration_ns <= p.start_ns + p.duration_ns)
                FROM calls c JOIN calls p ON p.endpoint = c.endpoint AND p.seq = c.parent
                WHERE p.api = 'region' GROUP BY c.name, p.name
                """))
        .containsExactlyInAnyOrder(
            "polling,outer,2,true,true",
            "MPI_Iprobe,polling,200000,true,true",
            "MPI_Send,outer,1,true,true",
            "MPI_Irecv,outer,1,true,true",
            "MPI_Wait,outer,1,true,true");
    assertThat(job.sql("SELECT DISTINCT site FROM calls WHERE name = 'outer'"))
        .singleElement()
        .asString()
        .startsWith("poll_in_regions (scenes.c:");
  }

  @Test
  void regionsDoNothingWithoutTheRecorder() {
    assertThat(Commands.run(folder, MPI.launch(2), MPI.build("scenes.c"), "poll").succeeded().out())
        .isEqualTo("done\n");
  }

  @Test
  void goesOnWithExactTotalsPastTheSizeLimit() {
    Recorded job =
        Recorded.job(
            folder, "--max-size=100kB", MPI.launch(2), MPI.build("scenes.c"), "pass", 300_000);

    assertThat(job.succeeded().mpiTally())
        .contains("MPI_Send,300000,2400000", "MPI_Irecv,300000,2400000", "MPI_Wait,300000,");
    assertThat(job.matrix()).containsExactly("0,1,300000,2400000");
    assertThat(FileUtils.sizeOfDirectory(folder.resolve("raw").toFile()))
        .isBetween(90_000L, 120_000L);
    assertThat(job.warnings()).contains("--max-size");
  }

  @Test
  void matchesAcrossPausesThatDifferByRank() {
    Recorded job = Recorded.job(folder, MPI.launch(2), MPI.build("scenes.c"), "pause").succeeded();

    assertThat(
            job.sql(
                """
                SELECT m.bytes, c.bytes FROM messages m
                LEFT JOIN calls c ON c.endpoint = dst AND c.seq = recv_post_call ORDER BY 1
                """))
        .containsExactly("1,1", "3,", "4,4");
  }
}
