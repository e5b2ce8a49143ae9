package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The benchmark of examples/mpiio-scaling, with four blocks for each rank. */
class StracedJobTest {
  private static final long READ = 4 * 65_536;
  private static final long WRITTEN = READ + 4096;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void addsTheSystemCallsToTheRanksOwnEndpoints(Mpi mpi) {
    Recorded job =
        Recorded.job(folder, "--strace", mpi.launch(2), benchmark(mpi), "c.dat", 4).succeeded();

    assertThat(job.warnings()).isEmpty();
    assertThat(folder.resolve("raw")).isDirectoryNotContaining("glob:**/process@*");
    assertThat(
            job.sql(
                """
                SELECT rank, sum(bytes) FILTER (name = 'pwrite64' AND file LIKE '%/c.dat'),
                  bool_and(nested), count(*) FILTER (regexp_matches(file, 'trace$|memfd:weft'))
                FROM endpoints LEFT JOIN profile ON id = endpoint AND api = 'syscall'
                GROUP BY id, rank ORDER BY id"""))
        .containsExactly("0," + WRITTEN + ",true,0", "1," + WRITTEN + ",true,0");
  }

  @Test
  void modelsTheBytesOfASweepAsTheirClosedForm() throws IOException {
    Commands.run(
            folder,
            Recorded.WEFT,
            "sweep",
            "--param=p=1,2,3,4,5",
            "--strace",
            "-o",
            "study",
            "--",
            "mpiexec.mpich",
            "-n",
            "{p}",
            benchmark(Mpi.MPICH),
            "c.dat",
            4)
        .succeeded();
    String json =
        Commands.weft("model", folder.resolve("study"), "--predict=p=1000", "--format=json")
            .succeeded()
            .out();
    Map<String, Double> predicted = new HashMap<>();
    for (JsonNode model : new ObjectMapper().readTree(json).get("models")) {
      predicted.put(
          model.get("callpath").asText().replaceFirst(".*->", "")
              + " "
              + model.get("metric").asText(),
          model.at("/predictions/0/value").asDouble());
    }

    assertThat(predicted).containsKeys("MPI_File_write_at time", "pwrite64 time");
    Map.of(
            "MPI_File_write_at size", WRITTEN,
            "pwrite64 size", WRITTEN,
            "MPI_File_read_at size", READ,
            "pwrite64 hits", 5L)
        .forEach(
            (series, perRank) ->
                assertThat(predicted.get(series))
                    .as(series)
                    .isCloseTo(1000.0 * perRank, withinPercentage(1e-6)));
  }

  @Test
  void runsNoJobIfStraceIsMissingOrForbidden() throws IOException {
    Path exec = Commands.HOME.resolve("native/build/weft-exec");
    Outcome missing =
        Commands.run(folder, "env", "PATH=" + folder, exec, "--strace", "/bin/echo", 1);
    assertThat(missing.err()).contains("not on the PATH");

    Path strace = folder.resolve("strace");
    Files.writeString(strace, "#!/bin/sh\necho 'Operation not permitted' >&2; exit 1\n");
    Files.setPosixFilePermissions(strace, PosixFilePermissions.fromString("rwx------"));
    Outcome forbidden =
        Commands.run(
            folder,
            "env",
            "PATH=" + folder + ":" + System.getenv("PATH"),
            Recorded.WEFT,
            "sweep",
            "--param=n=1",
            "--strace",
            "-o",
            "study",
            "echo",
            "{n}");
    assertThat(forbidden.status()).isOne();
    assertThat(forbidden.err()).contains("Operation not permitted", "ptrace");
    assertThat(missing.out() + forbidden.out()).isEmpty();
    assertThat(folder.resolve("study")).doesNotExist();
  }

  private static Path benchmark(Mpi mpi) {
    Path source = Commands.HOME.resolve("examples/mpiio-scaling/checkpoint.c");
    Path program = Commands.HOME.resolve("cli/target/checkpoint-" + mpi);
    String compiler = mpi == Mpi.MPICH ? "mpicc.mpich" : "mpicc.openmpi";
    Commands.run(Commands.HOME, compiler, source, "-o", program).succeeded();
    return program;
  }
}
