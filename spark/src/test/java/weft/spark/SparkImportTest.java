package weft.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark in local mode, started as users do. scripts/checks/archive tries a cluster. */
class SparkImportTest {
  private static final Path HOME = Path.of(System.getProperty("weft.home"));
  private static final Path WEFT = HOME.resolve("weft");
  private static final Path SPARK = HOME.resolve(".build/spark");
  private static final int TIMEOUT_S = 600;

  @TempDir static Path folder;

  private record Outcome(int status, String output) {}

  @BeforeAll
  static void build() throws Exception {
    assertThat(run(Map.of(), HOME.resolve("scripts/build-spark"))).returns(0, Outcome::status);
  }

  @Test
  void importsInLocalModeAndGoesOnUnderSparkSubmit() throws Exception {
    Path site = folder.resolve("a site");
    Path temporary = Files.createDirectory(folder.resolve("tmp \"a\""));
    Path recording = HOME.resolve("core/src/test/resources/format-1/raw");
    Path archive = folder.resolve("site.archive");
    Path run = folder.resolve("site.weft");
    weft("simulate", "--campaign", "--days=4", "-o", site);
    Files.writeString(site.resolve("notes.txt"), "no format");
    weft("import", site, "-o", run);
    weft("import", recording, "-o", run, "--append");

    Outcome local =
        run(Map.of("TMPDIR", temporary.toString()), WEFT, "archive", "import", site, "-o", archive);
    Outcome submitted =
        run(
            Map.of("SPARK_LOCAL_IP", "127.0.0.1"),
            SPARK.resolve("bin/spark-submit"),
            "--master=local[1]",
            SPARK.resolve("weft-spark.jar"),
            "import",
            recording,
            "-o",
            archive);

    assertThat(local.output).contains("notes.txt is in no format", "imported 3 sources");
    assertThat(local.output.lines()).allMatch(line -> line.startsWith("weft: "));
    assertThat(temporary).isEmptyDirectory();
    assertThat(submitted.output).contains("imported 1 source");
    assertThat(List.of(local.status, submitted.status)).containsOnly(0);
    for (String table : List.of("events", "jobs", "job_nodes", "routes", "calls", "messages")) {
      String query = "SELECT count(*), sum(hash(t)) FROM " + table + " t";
      assertThat(weft("sql", archive, query)).isEqualTo(weft("sql", run, query));
    }
    assertThat(weft("events", archive, "--by=link,day"))
        .isEqualTo(weft("events", run, "--by=link,day"));

    weft("archive", "summarize", archive);
    Path summary = folder.resolve("site-summary.weft");
    assertThat(weft("predict", "links", summary, "--format=json"))
        .isEqualTo(weft("predict", "links", run, "--format=json"));
  }

  @Test
  void saysWhatIsNeededWhereThereIsNoSpark() throws Exception {
    Object[] command = {WEFT, "archive", "import", HOME.resolve("docs"), "-o", "none.archive"};

    Outcome installed = run(Map.of("WEFT_JAVA_OPTS", "-Dweft.home=" + folder), command);
    Outcome mistaken = run(Map.of("SPARK_HOME", folder.toString()), command);

    assertThat(installed.output).hasLineCount(1).contains("needs Spark 4", "SPARK_HOME");
    assertThat(mistaken.output).hasLineCount(1).contains("has no bin/spark-submit");
    assertThat(List.of(installed.status, mistaken.status)).containsOnly(1);
  }

  @Test
  void leavesSparkOutOfEveryOtherCommand() throws IOException {
    assertThat(HOME.resolve(".build/lib")).isDirectoryNotContaining("glob:**/*{spark,scala}*");
    assertThat(Files.readAllLines(HOME.resolve("scripts/build")))
        .filteredOn(line -> line.strip().startsWith("mvn "))
        .isNotEmpty()
        .allMatch(line -> line.contains("--projects cli"));
  }

  private static String weft(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    assertThat(weft.cli.Main.run(new PrintWriter(out), new PrintWriter(err), words))
        .as(err::toString)
        .isZero();
    return out.toString();
  }

  private static Outcome run(Map<String, String> environment, Object... command) throws Exception {
    Path log = Files.createTempFile(folder, "output", "");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().remove("SPARK_HOME");
    // These imports are too short to repay the optimising compiler.
    builder.environment().put("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(TIMEOUT_S, TimeUnit.SECONDS)).isTrue();
      return new Outcome(process.exitValue(), Files.readString(log));
    } finally {
      process.destroy();
    }
  }
}
