package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How runs become series. */
class ProfileCommandTest {
  @TempDir Path folder;

  private static JsonLines profile(Object... arguments) {
    return JsonLines.of(weft("profile", List.of(arguments)).succeeded().out());
  }

  /** Ranks 1 to 3 take 1, 2 and 3 seconds, and rank 0 makes no call. */
  private Path uneven() {
    return new StudyJob(4, 10)
        .call("mpiio", "MPI_File_read_at", "/data/in.h5", rank -> rank)
        .write(folder.resolve("uneven"));
  }

  @ParameterizedTest
  @CsvSource({
    "--strict, 1.5, 6, 300",
    "--reduce=max, 3, 2, 100",
    "--reduce=mean, 1.5, 1.5, 75",
    "--reduce=sum, 6, 6, 300"
  })
  void reducesOverAllRanks(String option, String time, String hits, String size) {
    JsonLines lines = profile(uneven(), option);

    assertThat(lines.values("mpi->MPI_File_read_at", "time")).containsExactly("4:" + time);
    assertThat(lines.values("mpi->MPI_File_read_at", "hits")).containsExactly("4:" + hits);
    assertThat(lines.values("mpi->MPI_File_read_at", "size")).containsExactly("4:" + size);
    assertThat(lines.values("wall", "time")).containsExactly("4:10");
  }

  @Test
  void givesTheMeanAndSaysSoWhereOnlyASumOverRanksIsKnown() {
    Path log =
        new StudyJob(4, 10)
            .format("darshan")
            .sumOverRanks("posix", "write", 8)
            .write(folder.resolve("log"));

    Outcome outcome = weft("profile", log, "--reduce=max", "--metric=time", "--callpath=write");

    assertThat(JsonLines.of(outcome.out()).values("darshan->posix->write", "time"))
        .containsExactly("4:2");
    assertThat(outcome.out()).hasLineCount(1).contains("\"reduce\":\"mean\"");
    assertThat(outcome.err()).contains("only as a sum over ranks");
  }

  @Test
  void countsIoTimeOnceThroughAllLayers() {
    Path run =
        new StudyJob(2, 20)
            .call("mpiio", "MPI_File_write", "/out", rank -> 5)
            .nestedCall("posix", "pwrite", "/out", 4)
            .nestedCall("syscall", "pwrite64", "/out", 3)
            .call("stdio", "fwrite", "/log", rank -> 1)
            .call("mpi", "MPI_Barrier", null, rank -> 7)
            .call("region", "output", null, rank -> 6)
            .write(folder.resolve("run"));

    JsonLines lines = profile(run);

    assertThat(lines.values("io->total", "time")).containsExactly("2:6");
    assertThat(lines.values("strace->pwrite64", "time")).containsExactly("2:3");
    assertThat(lines.values("mpi->MPI_Barrier", "size")).isEmpty();
  }

  @Test
  void leavesSocketsAndTheKernelsFilesOutOfTheIoTime() {
    Path run =
        new StudyJob(1, 20)
            .format("strace")
            .call("syscall", "read", "/data/in", rank -> 1)
            .call("syscall", "read", "/proc/cpuinfo", rank -> 2)
            .call("syscall", "read", null, rank -> 4)
            .call("syscall", "poll", "/data/in", rank -> 8)
            .write(folder.resolve("run"));

    assertThat(profile(run).values("io->total", "time")).containsExactly("1:1");
  }

  @Test
  void takesAMissingCallAsZeroOnlyWhereItWouldHaveBeenSeen() {
    new StudyJob(1, 9).write(folder.resolve("a"));
    new StudyJob(2, 9).nestedCall("syscall", "read", "/f", 1).write(folder.resolve("b"));
    new StudyJob(3, 9)
        .call("mpi", "MPI_Send", null, rank -> 1)
        .nestedCall("syscall", "write", "/f", 1)
        .write(folder.resolve("c"));

    Outcome outcome = weft("profile", folder).succeeded();

    JsonLines lines = JsonLines.of(outcome.out());
    assertThat(lines.values("mpi->MPI_Send", "hits"))
        .containsExactlyInAnyOrder("1:0", "2:0", "3:6");
    assertThat(lines.values("strace->write", "hits")).containsExactlyInAnyOrder("2:0", "3:6");
    assertThat(outcome.err()).contains("Extra-P will refuse", "p=1");
  }

  @ParameterizedTest
  @CsvSource({"a.dat, 2:2", "*.dat, 2:6", "/scratch, 2:6", "/home/, 2:8", "x (1), 2:4"})
  void choosesFilesByNameOrFolder(String pattern, String hits) {
    StudyJob job = new StudyJob(2, 9);
    job.call("posix", "write", "/scratch/a.dat", rank -> rank);
    job.call("posix", "write", "/scratch/data.dat", rank -> 1);
    job.call("posix", "write", "/home/scratch/aXdat", rank -> 1);
    job.call("posix", "write", "/home/x (1)/log", rank -> 1);

    assertThat(
            profile(job.write(folder.resolve("run")), "--file", pattern)
                .values("posix->write", "hits"))
        .containsExactly(hits);
  }

  @Test
  void takesParametersFromLabelsAndFromTheCommandLine() {
    Path run =
        new StudyJob(4, 1)
            .parameter("param.p", 64)
            .parameter("param.n", "1e3")
            .write(folder.resolve("run"));

    assertThat(profile(run, "--param", "k=0.5").lines())
        .isNotEmpty()
        .allSatisfy(
            line -> assertThat(line.path("params")).hasToString("{\"p\":64,\"n\":1000,\"k\":0.5}"));
  }

  @Test
  void leavesOutKilledRunsAndCopiesAndNamesThem() throws IOException {
    Path good = new StudyJob(2, 9).write(folder.resolve("good"));
    FileUtils.copyDirectory(good.toFile(), folder.resolve("same").toFile());
    Path killed = new StudyJob(4, 1).killed(3).write(folder.resolve("killed"));

    Outcome outcome = weft("profile", folder).succeeded();

    assertThat(JsonLines.of(outcome.out()).values("wall", "time")).containsExactly("2:9");
    assertThat(outcome.err()).contains("killed (3 ranks did not finish)", "copies", "same");
    assertThat(profile(folder, "--keep-incomplete").values("wall", "time"))
        .containsExactly("2:9", "4:1");
    assertThat(weft("profile", killed).succeeded().err()).contains("include 1 incomplete run");
  }

  @Test
  void keepsTheLabelsOfEachUnconvertedRecording() throws IOException {
    for (int n = 1; n <= 2; n++) {
      Path raw = Files.createDirectory(folder.resolve("raw" + n));
      Files.createFile(raw.resolve(".param.n=" + n));
      Files.writeString(
          raw.resolve("rank0.strace"),
          "read(3</f>, \"x\", 9) = %d\n+++ exited with 0 +++\n".formatted(n));
    }

    assertThat(profile(folder, "--metric=size", "--strict").lines())
        .map(line -> line.at("/params/n") + ":" + line.path("value"))
        .containsExactly("1:1", "2:2");
  }

  @Test
  void leavesOutRunsThatFailedOrThatStraceSawInPart() {
    new StudyJob(2, 1).call("mpi", "MPI_Init", null, rank -> 1).write(folder.resolve("gave-up"));
    new StudyJob(3, 1).parameter("exit-status", 7).write(folder.resolve("failed"));
    new StudyJob(1, 9).write(folder.resolve("whole"));
    new StudyJob(4, 9).call("syscall", "read", "/f", rank -> rank).write(folder.resolve("part"));

    assertThat(weft("profile", folder).succeeded().err())
        .contains("strace saw 3 of 4 ranks", "2 ranks left without MPI_Finalize", "status 7");
  }
}
