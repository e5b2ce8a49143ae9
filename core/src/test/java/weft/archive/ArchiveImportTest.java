package weft.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.archive.Site.jobStats;
import static weft.archive.Site.log;
import static weft.archive.Site.sacct;
import static weft.archive.Site.snapshot;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.WeftException;
import weft.archive.ArchiveImport.Outcome;
import weft.run.Dataset;
import weft.source.InputFile;

class ArchiveImportTest {
  private static final String RUNNING =
      "7|ann|vasp|2024-12-30T01:00:00|2024-12-31T02:00:00|Unknown|RUNNING|2|n[1-2]";
  private static final String ENDED =
      RUNNING.replace("Unknown|RUNNING", "2025-01-01T03:00:00|COMPLETED");
  private static final String QUEUED =
      "8|bo|cp2k|2024-12-30T05:00:00|Unknown|Unknown|PENDING|1|None assigned";
  private static final String STARTED =
      "8|bo|cp2k|2024-12-30T05:00:00|2025-01-01T05:00:00|Unknown|RUNNING|1|n3";

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void makeSite() throws IOException {
    site = new Site(folder);
  }

  @Test
  void givesTheRowsOfAnImportNightAfterNight() throws IOException {
    writeLog("opensm.log.1", log(0, 30));
    writeLog("opensm.log", log(20, 50));
    site.write("errors-2024-12-30.txt", snapshot(5));
    site.write("errors-2025-01-01.txt", snapshot(40));
    site.write("sacct-1.txt", sacct(RUNNING, QUEUED));
    site.write("stats-1.txt", jobStats("7", 1_735_620_000, 600));
    site.copy("format-1/raw", "job");
    site.copy("otf2/ring_trace", "ring");
    site.copy("captures/mixed-ucx-4.pcap.gz", "a.pcap.gz");
    site.copy("fabric/ft2/ibnetdiscover.txt.xz", "fabric.xz");
    Files.copy(site.inputs.resolve("sacct-1.txt"), site.inputs.resolve("sacct-copy.txt"));
    site.archive();
    site.append();
    site.assertSameRowsAsRun();
    assertThat(Site.rows(site.archive)).containsKeys("calls", "flows", "links", "job_io");

    Files.move(site.inputs.resolve("opensm.log.1"), site.inputs.resolve("opensm.log.2"));
    writeLog("opensm.log.1", log(20, 55));
    writeLog("opensm.log", log(55, 60));
    site.write("errors-2024-12-31.txt", snapshot(12));
    site.write("sacct-2.txt", sacct(ENDED, STARTED));
    site.write(
        "stats-2.txt", jobStats("7", 1_735_620_000, 600) + jobStats("7", 1_735_620_060, 900));
    site.write(
        "fabric.xz",
        "# again\n" + new InputFile(site.inputs.resolve("fabric.xz")).startText(1 << 20));
    site.archive();
    site.append();

    site.assertSameRowsAsRun();
    assertThat(site.number("SELECT count(*) FROM events WHERE type <> 'link-error'")).isEqualTo(60);
    assertThat(site.number("SELECT sum(count) FROM events WHERE type = 'link-error'"))
        .isEqualTo(35);
    assertThat(site.number("SELECT count(*) FROM jobs")).isEqualTo(2);
    assertThat(site.number("SELECT count(DISTINCT source_id) FROM nodes")).isEqualTo(1);
    assertThat(days("jobs")).containsExactly("day=2024-12-31", "day=2025-01-01");
    assertThat(days("job_nodes")).isEqualTo(days("jobs"));
  }

  @Test
  void putsEachRowInTheFolderOfItsDayWhereOtherToolsFindIt() throws IOException {
    writeLog("opensm.log", log(23, 50));
    site.archive();

    String files =
        "read_parquet('%s/%%s/*/*.parquet', hive_partitioning = true)".formatted(site.archive);
    assertThat(days("events"))
        .containsExactly("day=2024-12-30", "day=2024-12-31", "day=2025-01-01");
    assertThat(
            site.number(
                "SELECT count(*) FROM %s WHERE day = make_timestamp_ns(time_ns)::DATE"
                    .formatted(files.formatted("events"))))
        .isEqualTo(27);
    assertThat(site.number("SELECT count(duration_ns) FROM " + files.formatted("calls"))).isZero();
  }

  /** The stored archive never changes. It was made of the first two of these synthetic files. */
  @Test
  void extendsAnArchiveOfVersionOne() throws IOException {
    PathUtils.copyDirectory(Site.RESOURCES.resolve("format-1/site.archive"), site.archive);
    site.write("errors-2024-12-30.txt", snapshot(5));
    site.write("sacct-1.txt", sacct(RUNNING, QUEUED));
    site.write("errors-2024-12-31.txt", snapshot(12));
    site.write("sacct-2.txt", sacct(ENDED));

    assertThat(site.archive()).isEqualTo(new Outcome(2, 0, 0));
    assertThat(site.number("SELECT sum(count) FROM events")).isEqualTo(12 - 5);
    assertThat(site.number("SELECT count(*) FROM jobs")).isEqualTo(2);
    assertThat(site.number("SELECT job FROM jobs WHERE state = 'COMPLETED'")).isEqualTo(7);
  }

  @Test
  void startsNoTaskForUnchangedFiles() throws IOException {
    writeLog("opensm.log", log(0, 3));
    site.archive();
    TestCluster cluster = new TestCluster();

    assertThat(site.archive(cluster)).isEqualTo(new Outcome(0, 0, 0));
    assertThat(cluster.stages).isEmpty();
  }

  @Test
  void listsAndSkipsBadFilesAndTriesThemAgain() throws IOException {
    writeLog("opensm.log", log(0, 3));
    site.write("notes\n.txt", "no format");
    site.write("empty.log", "");
    Files.write(site.inputs.resolve("cut.gz"), new byte[] {0x1f, (byte) 0x8b, 8, 0});
    Files.write(site.inputs.resolve("idle.pcap"), Arrays.copyOf(capture(), 24));
    Files.createSymbolicLink(site.inputs.resolve("late.txt"), folder.resolve("late"));
    Path list = site.archive.resolve("skipped.txt");

    assertThat(site.archive()).isEqualTo(new Outcome(1, 0, 4));
    for (String name : List.of("notes?.txt", "cut.gz", "idle.pcap", "late.txt")) {
      assertThat(Files.readAllLines(list)).hasSize(4).anyMatch(line -> line.contains(name));
      assertThat(site.warnings).anyMatch(line -> line.contains(name));
    }
    try (Dataset data = Dataset.open(site.archive)) {
      assertThat(data.warnings()).anyMatch(line -> line.contains("lacks 4 files"));
    }

    Files.writeString(folder.resolve("late"), sacct(ENDED));
    Files.delete(site.inputs.resolve("cut.gz"));
    assertThat(site.archive()).isEqualTo(new Outcome(1, 0, 2));
    assertThat(Files.readAllLines(list)).hasSize(2);
  }

  @Test
  void addsNoRowTwiceIfEveryTaskRunsTwice() throws IOException {
    writeLog("opensm.log", log(0, 30));
    site.write("errors-2024-12-30.txt", snapshot(5));
    site.copy("format-1/raw", "job");
    site.archive(
        new TestCluster() {
          @Override
          <R> R attempt(Task<R> task) {
            task.call();
            return task.call();
          }
        });
    site.append();

    site.assertSameRowsAsRun();
    assertThat(site.number("SELECT count(*) FROM '%s/calls/*/*.parquet'".formatted(site.archive)))
        .isEqualTo(site.number("SELECT count(*) FROM calls"));
  }

  @Test
  void keepsWhatWasCommittedIfAnImportFailsAndGoesOnFromThere() throws IOException {
    writeLog("a-2024.log", log(0, 5));
    writeLog("b-2024.log", log(3, 9));
    Cluster failing =
        new TestCluster() {
          @Override
          <R> R attempt(Task<R> task) {
            R result = task.call();
            if (stages.stream().filter(stage -> stage.startsWith("writing")).count() == 2) {
              throw new IllegalStateException("lost");
            }
            return result;
          }
        };

    assertThatThrownBy(() -> ArchiveImport.run(site.request(), failing, none -> {}, 1))
        .hasMessage("lost");
    assertThat(site.number("SELECT count(*) FROM events")).isEqualTo(5);
    assertThat(site.archive()).isEqualTo(new Outcome(1, 0, 0));
    assertThat(site.number("SELECT count(*) FROM events")).isEqualTo(9);
    assertThat(site.archive).isDirectoryNotContaining("glob:**/.*");
  }

  @Test
  void replacesTheRowsOfACaptureThatHasGrownAndKnowsItWhenItIsCompressed() throws IOException {
    byte[] whole = capture();
    Path file = Files.write(site.inputs.resolve("a.pcap"), Arrays.copyOf(whole, whole.length / 2));
    site.archive();
    Files.write(file, whole);

    assertThat(site.archive()).isEqualTo(new Outcome(1, 1, 0));
    try (Dataset alone = Dataset.open(file)) {
      String packets = "SELECT sum(packets)::BIGINT FROM flows";
      assertThat(site.number(packets)).isEqualTo(alone.list(Long.class, packets).get(0));
    }

    Files.delete(file);
    site.copy("captures/mixed-ucx-4.pcap.gz", "a.pcap.gz");
    assertThat(site.archive()).isEqualTo(new Outcome(0, 0, 0));
  }

  @Test
  void replacesARecordingThatHasGrownUnlessPartOfItIsGone() throws IOException {
    Path trace = site.copy("format-1/raw", "job").resolve("node1.trace");
    byte[] whole = Files.readAllBytes(trace);
    Files.write(trace, Arrays.copyOf(whole, whole.length / 3));
    site.archive();
    Files.write(trace, Arrays.copyOf(whole, whole.length / 2));
    assertThat(site.archive()).isEqualTo(new Outcome(1, 1, 0));
    var before = Site.rows(site.archive);

    Files.write(trace, whole);
    Files.delete(trace.resolveSibling("node2.trace"));

    assertThat(site.archive()).isEqualTo(new Outcome(0, 0, 1));
    assertThat(site.warnings).anyMatch(line -> line.contains("node1.trace has grown, but"));
    assertThat(Site.rows(site.archive)).isEqualTo(before);
  }

  @Test
  void refusesWhatIsNotItsOwn() throws IOException {
    site.write("notes.txt", "no format");
    assertThatThrownBy(site::archive).hasMessageContaining("no file that Weft can read");
    assertThat(site.archive).doesNotExist();

    Path foreign = Files.writeString(Files.createDirectory(site.archive).resolve("thesis"), "");
    assertThatThrownBy(site::archive).hasMessageContaining("is not an archive");
    Files.delete(foreign);

    writeLog("opensm.log", log(0, 3));
    site.archive();
    Path manifest = site.archive.resolve("archive.json");
    String json = Files.readString(manifest);
    Files.writeString(manifest, json.replace("\"archive_version\" : 1", "\"archive_version\" : 2"));
    assertThatThrownBy(site::archive).hasMessageContaining("upgrade Weft");
    Files.writeString(manifest, json.replace("day=2024-12-30", ".."));
    assertThatThrownBy(() -> Dataset.open(site.archive)).hasMessageContaining("is damaged");

    Files.writeString(manifest, json);
    Path day = site.archive.resolve("events/day=2024-12-30");
    Files.createSymbolicLink(day, Files.move(day, folder.resolve("elsewhere")));
    assertThatThrownBy(() -> Dataset.open(site.archive))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("link");
  }

  private void writeLog(String name, String text) throws IOException {
    Files.setLastModifiedTime(
        site.write(name, text), FileTime.from(Instant.parse("2025-01-02T00:00:00Z")));
  }

  private List<String> days(String table) throws IOException {
    try (Stream<Path> days = Files.list(site.archive.resolve(table))) {
      return days.map(day -> day.getFileName().toString()).sorted().toList();
    }
  }

  private static byte[] capture() throws IOException {
    Path file = Site.RESOURCES.resolve("captures/mixed-ucx-4.pcap.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return in.readAllBytes();
    }
  }
}
