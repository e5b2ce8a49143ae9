package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** One program in every binding. The counts are worked out from the text of exchange.c. */
class BindingsTest {
  private static final List<String> TALLY =
      List.of(
          "MPI_Init,4,",
          "MPI_Irecv,20,16000",
          "MPI_Isend,20,16000",
          "MPI_Waitall,20,",
          "MPI_Comm_split,4,",
          "MPI_Send,6,168",
          "MPI_Recv,6,168",
          "MPI_Bcast,4,320",
          "MPI_Comm_free,4,",
          "MPI_Allreduce,4,64",
          "MPI_File_open,4,",
          "MPI_File_write_at,4,3200",
          "MPI_File_close,4,",
          "MPI_Barrier,4,",
          "MPI_Finalize,4,");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI, mpicc, exchange.c, -O2",
    "OPEN_MPI, mpicxx, exchange.c, -O0",
    "OPEN_MPI, mpif90, exchange.F90, -fallow-argument-mismatch",
    "OPEN_MPI, mpif90, exchange.F90, -DMODULE",
    "OPEN_MPI, mpif90, exchange.F90, -DF08",
    "MPICH, mpicc, exchange.c, -O2",
    "MPICH, mpicxx, exchange.c, -O0",
    "MPICH, mpif90, exchange.F90, -fallow-argument-mismatch",
    "MPICH, mpif90, exchange.F90, -DMODULE",
    "MPICH, mpif90, exchange.F90, -DF08"
  })
  void countsACompiledProgramExactly(Mpi mpi, String compiler, String source, String flag)
      throws IOException {
    Recorded job = Recorded.job(folder, mpi.launch(4), mpi.build(compiler, source, flag));

    assertExact(job);
    assertThat(job.sql("SELECT DISTINCT site FROM calls WHERE name = 'MPI_Send'"))
        .singleElement()
        .asString()
        .endsWith("(" + source + ":" + lineOf(source, "the send") + ")");
    assertThat(job.sql("SELECT count(*) FROM messages WHERE recv_ns >= send_ns"))
        .containsExactly("26");
  }

  @Test
  void countsMpi4pyExactly() {
    assertExact(
        Recorded.job(
            folder,
            Mpi.OPEN_MPI.launch(4),
            "/usr/bin/python3",
            Mpi.SOURCES.resolve("exchange.py")));
  }

  @ParameterizedTest
  @EnumSource
  void aProfileHasTheSameTotalsByRankAndSiteAndNoCalls(Mpi mpi) throws IOException {
    Recorded job =
        Recorded.job(
            folder, "--mode=profile", mpi.launch(4), mpi.build("mpicc", "exchange.c", "-O2"));

    assertExact(job);
    assertThat(job.sql("SELECT count(*) FROM calls")).containsExactly("0");
    assertThat(
            job.sql(
                """
                SELECT rank, sum(calls) FROM profile JOIN endpoints ON id = endpoint
                WHERE name = 'MPI_Send' AND site LIKE '%%(exchange.c:%d)' GROUP BY 1
                """
                    .formatted(lineOf("exchange.c", "the send"))))
        .containsExactlyInAnyOrder("2,3", "3,3");
  }

  @Test
  void ranksThatAreLeftOutKeepTheirTotals() {
    Mpi mpi = Mpi.OPEN_MPI;
    Recorded job =
        Recorded.job(folder, "--ranks=0,3", mpi.launch(4), mpi.build("mpicc", "exchange.c", "-O2"));

    assertExact(job);
    assertThat(job.sql("SELECT DISTINCT rank FROM calls JOIN endpoints ON id = endpoint"))
        .containsExactlyInAnyOrder("0", "3");
    Path timeline = folder.resolve("job.pftrace");
    Commands.weft("timeline", job.run(), "-o", timeline).succeeded();
    assertThat(timeline).isNotEmptyFile();
  }

  private static void assertExact(Recorded job) {
    assertThat(job.succeeded().warnings()).isEmpty();
    assertThat(job.mpiTally()).containsExactlyInAnyOrderElementsOf(TALLY);
    assertThat(job.matrix("--kind=p2p"))
        .containsExactly(
            "0,1,5,4000", "1,2,5,4000", "2,0,3,84", "2,3,5,4000", "3,0,5,4000", "3,1,3,84");
    assertThat(job.matrix("--kind=collective"))
        .hasSize(12)
        .contains("0,2,2,96", "1,3,2,96")
        .filteredOn(row -> row.endsWith(",1,16"))
        .hasSize(10);
    assertThat(
            job.sql(
                "SELECT sum(bytes), bool_and(nested) FROM profile"
                    + " WHERE api = 'posix' AND file LIKE '%/shared.dat'"))
        .containsExactly("3200,true");
  }

  private static int lineOf(String source, String marker) throws IOException {
    List<String> lines = Files.readAllLines(Mpi.SOURCES.resolve(source));
    return IntStream.range(0, lines.size()).filter(i -> lines.get(i).contains(marker)).sum() + 1;
  }
}
