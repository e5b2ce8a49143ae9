package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Somebody else's run, which points at a run of the user's. */
class StrangersRunTest {
  private static final Path SAMPLES = Commands.HOME.resolve("core/src/test/resources/format-1");
  private static final String PART = "calls/part-00000-00000-00beeee9.parquet";

  @TempDir Path folder;
  private Path own;
  private Path theirs;
  private Path log;
  private Map<Path, String> ownFiles;

  @BeforeEach
  void copyTwoRuns() throws IOException {
    own = copy("own.weft");
    theirs = copy("theirs.weft");
    log =
        Files.writeString(folder.resolve("events.csv"), "time,node,type\n2025-03-01 10:00,s1,x\n");
    ownFiles = contents(own);
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifest.json", "calls", PART, ".lock"})
  void followsNoLinkToReadOrWrite(String name) throws IOException {
    link(name, own.resolve(name.equals(".lock") ? PART : name));

    for (Outcome outcome :
        List.of(weft("tally", theirs), weft("import", log, "-o", theirs, "--append"))) {
      assertThat(outcome.status()).isOne();
      assertThat(outcome.err()).hasLineCount(1).contains(name + " is a symbolic link");
    }
    weft("import", log, "-o", theirs, "--force");
    assertThat(contents(own)).isEqualTo(ownFiles);
  }

  @Test
  void removesWhatPassesForAKilledWriteWithoutFollowingIt() throws IOException {
    link(".writing-1", own);
    link(".writing-2/calls", own.resolve("calls"));
    link("calls/part-00001-00000-00000000.parquet", own.resolve(PART));
    Files.createFile(theirs.resolve(".writing-3"));

    weft("import", log, "-o", theirs, "--append").succeeded();

    assertThat(theirs).isDirectoryNotContaining("glob:**.writing-*");
    assertThat(contents(own)).isEqualTo(ownFiles);
  }

  @ParameterizedTest
  @ValueSource(strings = {"raw", "raw/node1.trace"})
  void followsNoLinkAmongRawFiles(String name) throws IOException {
    Files.delete(theirs.resolve("manifest.json"));
    FileUtils.copyDirectory(SAMPLES.resolve("raw").toFile(), own.resolve("raw").toFile());
    link(name, own.resolve(name));

    assertThat(weft("tally", theirs).err()).contains(name + " is a symbolic link");
    assertThat(weft("tally", theirs.resolve("raw")).err()).contains(name + " is a symbolic link");
  }

  @Test
  void followsALinkToAWholeRun() throws IOException {
    Path alias = Files.createSymbolicLink(folder.resolve("latest"), own);

    assertThat(weft("tally", alias).succeeded().out()).contains("MPI_Init");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../own.weft/" + PART, "/" + PART, "*.parquet", "x'); SELECT 1; --"})
  void refusesAPartThatIsNoPlainName(String part) throws IOException {
    Path manifest = theirs.resolve("manifest.json");
    Files.writeString(
        manifest, Files.readString(manifest).replace(PART.replace("calls/", ""), part));

    assertThat(weft("tally", theirs).err()).contains("is not the name of a part file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"*", "ow?", "[o]wn", "o'wn", "..\\own", "run=1", "%s"})
  void takesAFoldersNameForNoPattern(String name) throws IOException {
    String query = "SELECT count(*) FROM calls";
    Path odd = Files.move(theirs, folder.resolve(name + ".weft"));
    String calls = weft("sql", own, query).succeeded().out();
    Files.writeString(own.resolve(PART), "reading this fails");

    assertThat(weft("sql", odd, query).succeeded().out()).isEqualTo(calls);
  }

  @Test
  void refusesANameThatTheDatabaseWouldTakeForAnotherPath() throws IOException {
    Path odd = Files.move(theirs, folder.resolve("*\\..\\own.weft"));

    assertThat(weft("tally", odd).err()).hasLineCount(1).contains("rename the folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {".sweep.json", ".sweep.lock", ".failed"})
  void followsNoLinkInASweep(String name) throws IOException {
    Path study = Files.createDirectory(folder.resolve("study"));
    Files.createSymbolicLink(study.resolve(name), own.resolve("manifest.json"));

    Outcome outcome = weft("sweep", "--param=p=1", "-o", study, "--", "true", "{p}");

    assertThat(outcome.err()).contains(name + " is a symbolic link");
    assertThat(contents(own)).isEqualTo(ownFiles);
  }

  private Path copy(String name) throws IOException {
    Path run = folder.resolve(name);
    FileUtils.copyDirectory(SAMPLES.resolve("exchange.weft").toFile(), run.toFile());
    return run;
  }

  private void link(String name, Path target) throws IOException {
    Path link = theirs.resolve(name);
    FileUtils.deleteQuietly(link.toFile());
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, target);
  }

  private static Map<Path, String> contents(Path run) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(run)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(file, Files.size(file) + " " + FileUtils.checksumCRC32(file.toFile()));
      }
    }
    return contents;
  }
}
