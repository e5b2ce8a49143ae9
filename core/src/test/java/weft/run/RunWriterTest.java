package weft.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.WeftException;
import weft.table.CollectiveRow;
import weft.table.EndpointRow;
import weft.table.JobNodeRow;
import weft.table.Row;
import weft.table.Table;

class RunWriterTest {
  private static final String STRAY = "job_nodes/part-00007-00000-0123abcd.parquet";

  @TempDir Path folder;
  private Path run;

  @BeforeEach
  void nameTheRun() {
    run = folder.resolve("job.weft");
  }

  @Test
  void leavesOnlyTheManifestAndThePartsThatItLists() throws IOException {
    Manifest manifest = append("a", host("a"));

    Stream<String> parts =
        manifest.parts().entrySet().stream()
            .flatMap(table -> table.getValue().stream().map(part -> table.getKey() + "/" + part));
    assertThat(files())
        .hasSize(Table.values().length + 1)
        .containsAll(parts.toList())
        .contains("manifest.json");
    assertThat(RunFolder.namesIn(run)).hasSize(Table.values().length + 1);
  }

  @Test
  void leavesNothingOfARunThatWasNotCommitted() {
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), false)) {
      writer.addSource("synthetic", List.of(), "a", sink -> sink.add(host("a")));
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void keepsTheOldRunWholeUntilTheCommitAndAfterAFailure() throws IOException {
    append("a", host("a"));
    List<String> before = files();

    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), true)) {
      writer.addSource("synthetic", List.of(), "b", sink -> sink.add(host("b")));
      assertThat(hosts()).containsExactly("a");
      assertThat(inFolder("host", Table.JOB_NODES)).containsExactly("a");
      assertThatThrownBy(
              () ->
                  writer.addSource(
                      "synthetic",
                      List.of(),
                      "c",
                      sink -> {
                        throw new WeftException("unreadable");
                      }))
          .hasMessage("unreadable");
    }
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void replacesARunOnlyByForceAndKeepsOtherFilesInIt() throws IOException {
    append("a", host("a"));
    Files.writeString(run.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> replace(false)).hasMessageContaining("--force");

    replace(true);

    assertThat(inFolder("host", Table.JOB_NODES)).containsExactly("new");
    assertThat(run.resolve("notes.txt")).hasContent("mine");
  }

  @Test
  void replacesARunWithADamagedManifestByForce() throws IOException {
    append("a", host("a"));
    Files.writeString(run.resolve("manifest.json"), "{");
    replace(true);
    assertThat(hosts()).containsExactly("new");
  }

  @ParameterizedTest
  @ValueSource(strings = {"thesis.tex", "manifest.json", "events/part-0.parquet", "jobs"})
  void refusesAFolderOfOtherFilesEvenByForce(String name) throws IOException {
    Files.createDirectories(run.resolve(name).getParent());
    Files.writeString(run.resolve(name), "{\"name\": \"mine\"}");

    assertThatThrownBy(() -> replace(true)).hasMessageContaining("is not a run");
    assertThatThrownBy(() -> RunWriter.append(run)).hasMessageContaining("is not a run");
    assertThat(files()).containsExactly(name);
  }

  @Test
  void removesWhatAKilledWriteLeftWithTheNextOne() throws IOException {
    append("a", host("a"));
    Files.writeString(run.resolve(STRAY), "half");
    Files.writeString(Files.createDirectory(run.resolve(".writing-1")).resolve("part"), "half");
    Files.writeString(run.resolve(".lock"), "");
    assertThat(hosts()).containsExactly("a");

    append("b", host("b"));

    assertThat(files()).doesNotContain(STRAY).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void remembersTheSourcesAndWarningsOfEarlierWrites() {
    try (RunWriter writer = RunWriter.create(run, List.of("app"), Map.of("k", "v"), false)) {
      writer.addSource("synthetic", List.of("f"), "a", sink -> sink.warn("old"));
      writer.commit();
    }
    try (RunWriter writer = RunWriter.append(run)) {
      assertThat(writer.holds("a")).isTrue();
      assertThat(writer.holds("b")).isFalse();
      Manifest before = Manifest.read(run);
      writer.warn("old");
      assertThat(writer.newWarnings()).isEmpty();
      assertThat(writer.commit()).isEqualTo(before);
    }
  }

  @Test
  void shiftsTheIdsOfALaterSourcePastAllThatEarlierOnesReferTo() {
    append("a", endpoint(0, "a"), endpoint(1, "b"), collective(1, 4));
    append("b", endpoint(0, "c"), collective(0, 0));

    try (Dataset data = Dataset.open(run)) {
      assertThat(
              data.list(
                  String.class,
                  """
                  SELECT concat_ws(' ', c.source_id, id, host, comm)
                  FROM collectives c JOIN endpoints ON id = endpoint ORDER BY 1
                  """))
          .containsExactly("0 1 b 4", "1 2 c 5");
    }
  }

  @Test
  void givesAnEmptyTableItsColumnsUntilRowsSupersedeThem() throws IOException {
    append("a", endpoint(0, "a"));
    assertThat(inFolder("host", Table.JOB_NODES)).isEmpty();

    try (Dataset openedBefore = Dataset.open(run)) {
      append("b", host("b"));
      assertThat(openedBefore.count(Table.JOB_NODES)).isZero();
    }

    assertThat(RunFolder.namesIn(run.resolve("job_nodes"))).hasSize(1);
    assertThat(inFolder("concat_ws(' ', host, run, source_id)", Table.JOB_NODES))
        .containsExactly("b job 1");
  }

  @Test
  void losesNoSourceToWritersThatAppendAtOnce() {
    List<CompletableFuture<Manifest>> writers =
        Stream.of("a", "b", "c")
            .map(
                name ->
                    CompletableFuture.supplyAsync(
                        () -> append(name, host(name)), task -> new Thread(task).start()))
            .toList();
    writers.forEach(CompletableFuture::join);

    assertThat(hosts()).containsExactly("a", "b", "c");
  }

  @Test
  void losesNoSourceToProcessesThatAppendAtOnce() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    Process other =
        new ProcessBuilder(java, "-cp", classPath, Appender.class.getName(), run.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(other.inputReader().lines().anyMatch("ready"::equals)).isTrue();
    Appender.appendSeveral(run);

    assertThat(other.waitFor()).isZero();
    assertThat(hosts()).hasSize(2 * Appender.SOURCES).doesNotHaveDuplicates();
  }

  /** Appends sources that are named after its process. */
  static final class Appender {
    static final int SOURCES = 6;

    private Appender() {}

    public static void main(String[] args) {
      append(Path.of(args[0]), "warm-up");
      System.out.println("ready");
      appendSeveral(Path.of(args[0]));
    }

    static void appendSeveral(Path run) {
      IntStream.range(0, SOURCES)
          .mapToObj(i -> ProcessHandle.current().pid() + "-" + i)
          .forEach(name -> append(run, name, host(name)));
    }
  }

  private Manifest append(String hash, Row... rows) {
    return append(run, hash, rows);
  }

  private static Manifest append(Path run, String hash, Row... rows) {
    try (RunWriter writer = RunWriter.append(run)) {
      writer.addSource("synthetic", List.of(), hash, sink -> List.of(rows).forEach(sink::add));
      return writer.commit();
    }
  }

  private void replace(boolean force) {
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), force)) {
      writer.addSource("synthetic", List.of(), "new", sink -> sink.add(host("new")));
      writer.commit();
    }
  }

  private List<String> hosts() {
    try (Dataset data = Dataset.open(run)) {
      return data.list(String.class, "SELECT host FROM job_nodes ORDER BY host");
    }
  }

  /** Reads every file of a table's folder, as a tool that knows no manifest does. */
  private List<String> inFolder(String column, Table table) {
    try (Dataset data = Dataset.open(run)) {
      String everyFile = run.resolve(table.label()).resolve("*").toString();
      return data.list(String.class, "SELECT " + column + " FROM read_parquet(?)", everyFile);
    }
  }

  private List<String> files() throws IOException {
    try (Stream<Path> paths = Files.walk(run)) {
      return paths.filter(Files::isRegularFile).map(p -> run.relativize(p) + "").sorted().toList();
    }
  }

  private static Row host(String name) {
    return new JobNodeRow("1", name);
  }

  private static Row endpoint(int id, String host) {
    return new EndpointRow(id, null, id, host, null, null, null, null, null, null, null);
  }

  private static Row collective(int endpoint, int comm) {
    return new CollectiveRow(endpoint, null, 0, 1, comm, "to-others", null, 8);
  }
}
