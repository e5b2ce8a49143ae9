package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileAppendTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("study.jsonl");
  }

  /** Each size has a call of its own, which the others never make. */
  private Path job(int ranks, String name) {
    return new StudyJob(ranks, 10)
        .call("mpi", "MPI_Barrier", null, rank -> 1)
        .call("mpi", "only_at_" + ranks, null, rank -> 1)
        .write(folder.resolve(name));
  }

  private Outcome append(Path input, String... options) {
    return weft("profile", input, "--append", file, List.of(options));
  }

  @Test
  void keepsEverySeriesAtEveryPointAfterEachJob() throws IOException {
    for (int ranks = 1; ranks <= 3; ranks++) {
      assertThat(append(job(ranks, "p" + ranks), "--strict").succeeded().out()).isEmpty();
      JsonLines.of(file).hasEverySeriesAtEveryPoint();
    }

    assertThat(JsonLines.of(file).values("mpi->only_at_2", "hits"))
        .containsExactlyInAnyOrder("1:0", "2:4", "3:0");
  }

  @Test
  void addsARenamedRunOnceAndKeepsARepetitionWithEqualNumbers() throws IOException {
    Path first = job(2, "first");
    append(first).succeeded();
    String before = Files.readString(file);

    assertThat(append(Files.move(first, folder.resolve("renamed"))).err()).contains("0 runs");
    assertThat(file).hasContent(before);
    job(2, "second");
    append(folder).succeeded();
    assertThat(JsonLines.of(file).values("wall", "time")).containsExactly("2:10", "2:10");
  }

  @Test
  void knowsRawFilesByTheirContent() throws IOException {
    append(Files.writeString(folder.resolve("a.csv"), "p,time\n1,5\n1,5\n")).succeeded();
    append(Files.writeString(folder.resolve("b.csv"), "p,time\n1,5\n1,5\n")).succeeded();
    append(Files.writeString(folder.resolve("a.csv"), "p,time\n2,3\n")).succeeded();

    assertThat(JsonLines.of(file).values("<root>", "time")).containsExactly("1:5", "1:5", "2:3");
  }

  @Test
  void dropsATornLineAndTakesNoZerosForTheRunUntilItIsWhole() throws IOException {
    Path first = job(2, "first");
    append(first).succeeded();
    String whole = Files.readString(file);
    Files.writeString(file, whole.substring(0, whole.indexOf("only_at_2")));

    assertThat(append(job(4, "next")).succeeded().err()).contains("cut off", "run at p=2");
    assertThat(JsonLines.of(file).values("mpi->only_at_4", "hits")).containsExactly("4:8");
    append(first, "--strict").succeeded();
    JsonLines lines = JsonLines.of(file).hasEverySeriesAtEveryPoint();
    assertThat(lines.values("mpi->only_at_2", "hits")).containsExactly("2:4", "4:0");
    assertThat(lines.values("wall", "time")).containsExactly("2:10", "4:10");
  }

  @Test
  void keepsAnotherProgramsLastLineThatHasNoNewlineAndTheFilesMode() throws IOException {
    Files.writeString(
        file, "{\"params\":{\"p\":1},\"callpath\":\"wall\",\"metric\":\"time\",\"value\":7}");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.jsonl"), file);

    weft("profile", job(2, "job"), "--callpath=wall", "--append", link, "--strict").succeeded();

    assertThat(JsonLines.of(file).values("wall", "time")).containsExactly("1:7", "2:10");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw----");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--param=n=5", "--reduce=max"})
  void refusesLinesThatMeanSomethingElse(String option) throws IOException {
    append(job(1, "first")).succeeded();
    String before = Files.readString(file);

    Outcome outcome = append(job(2, "second"), option);

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains("study.jsonl", "another file");
    assertThat(file).hasContent(before);
    assertThat(folder).isDirectoryNotContaining("glob:**/.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"my notes", "{\"a\": 1}", "{\n\"a\": 1}\n"})
  void leavesAFileOfAnotherKindAlone(String content) throws IOException {
    Files.writeString(file, content);

    assertThat(append(job(1, "job")).err()).contains("line 1 is not one of Extra-P's");
    assertThat(file).hasContent(content);
  }

  @Test
  void addsNoKilledRun() {
    Path killed = new StudyJob(4, 1).killed(1).write(folder.resolve("killed"));

    assertThat(append(killed).succeeded().err()).contains("did not finish", "added 0 runs");
    assertThat(file).doesNotExist();
  }

  @Test
  void losesAndRepeatsNothingWhenProcessesAppendAtOnce() throws IOException {
    Path shared = job(9, "shared");
    List<String> java =
        List.of(
            ProcessHandle.current().info().command().orElseThrow(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    List<Path> own = IntStream.rangeClosed(1, 4).mapToObj(p -> job(p, "p" + p)).toList();
    // All four wait behind a draft, and rush in together when it goes.
    Path lock = Files.createDirectory(folder.resolve(".study.jsonl.lock"));
    Files.createFile(lock.resolve("draft"));
    String script =
        """
        for p in 1 2 3 4; do "$@" p$p 2>err$p & pids+=($!); done
        for p in 1 2 3 4; do
          for try in {1..1200}; do [ -s err$p ] || sleep 0.1; done
        done
        rm -f .study.jsonl.lock/draft
        for pid in "${pids[@]}"; do wait "$pid" || { cat err?; exit 1; }; done
        """;
    // Its warning shows that a process has read its input.
    Path killed = new StudyJob(5, 1).killed(1).write(folder.resolve("killed"));

    Commands.run(
            folder, "bash", "-c", script, "-", java, "profile", "--append", file, killed, shared)
        .succeeded();

    JsonLines lines = JsonLines.of(file).hasEverySeriesAtEveryPoint();
    assertThat(lines.values("mpi->MPI_Barrier", "hits"))
        .hasSize(own.size() + 1)
        .containsExactlyInAnyOrder("1:2", "2:4", "3:6", "4:8", "9:18");
    assertThat(lock).doesNotExist();
  }
}
