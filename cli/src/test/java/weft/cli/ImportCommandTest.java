package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Imports two raw recordings of {@code dd}, which wrote 100 and 20 bytes. */
class ImportCommandTest {
  private static Path first;
  private static Path second;

  @TempDir Path folder;
  private Path run;

  @BeforeAll
  static void recordTwice(@TempDir Path shared) throws IOException {
    first = recordCopy(shared, 100);
    second = recordCopy(shared, 20);
  }

  @BeforeEach
  void nameTheRun() {
    run = folder.resolve("job.weft");
  }

  @Test
  void keepsWhatReadingTheRawFilesGives() {
    assertThat(weft("import", first, "-o", run).succeeded().out()).isEmpty();

    assertThat(bytesWritten(run)).isEqualTo(100);
    assertThat(bytesWritten(first)).isEqualTo(100);
  }

  @Test
  void replacesARunOnlyByForce() {
    weft("import", first, "-o", run).succeeded();

    assertThat(weft("import", second, "-o", run).err()).contains("--force");
    assertThat(bytesWritten(run)).isEqualTo(100);
    weft("import", second, "-o", run, "--force").succeeded();
    assertThat(bytesWritten(run)).isEqualTo(20);
  }

  @Test
  void appendsEachSourceOnceEvenFromTheFolderThatHoldsTheRun() throws IOException {
    FileUtils.copyDirectory(first.toFile(), folder.resolve("a copy").toFile());
    weft("import", first, "-o", run, "--append").succeeded();

    assertThat(weft("import", folder, "-o", run, "--append").succeeded().err())
        .contains("nothing added");
    weft("import", first, second, "-o", run, "--append").succeeded();
    assertThat(bytesWritten(run)).isEqualTo(120);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "raw"})
  void convertsARecordingInPlace(String input) throws IOException {
    FileUtils.copyDirectory(first.toFile(), run.resolve("raw").toFile());

    weft("import", run.resolve(input), "-o", run).succeeded();

    assertThat(run.resolve("manifest.json")).exists();
    assertThat(bytesWritten(run)).isEqualTo(100);
    assertThat(weft("import", run, "-o", run).err()).contains("is a run already", "raw");
  }

  @Test
  void keepsAWarningWithTheRunOrWritesNothingWithStrict() throws IOException {
    Path raw = folder.resolve("raw");
    FileUtils.copyDirectory(first.toFile(), raw.toFile());
    Files.writeString(raw.resolve("notes.txt"), "not a recording");

    assertThat(weft("import", raw, "-o", run, "--strict").status()).isOne();
    assertThat(run).doesNotExist();
    assertThat(weft("import", raw, "-o", run).succeeded().err()).contains("skipped 1 file");
    assertThat(weft("info", run).out()).contains("skipped 1 file");
  }

  private static Path recordCopy(Path folder, int bytes) throws IOException {
    Files.write(folder.resolve("in"), new byte[bytes]);
    Path raw = folder.resolve("raw-" + bytes);
    Path exec = Commands.HOME.resolve("weft-exec");
    Commands.run(folder, exec, "--output=" + raw, "--counters=none", "--", "dd", "if=in", "of=out")
        .succeeded();
    return raw;
  }

  private static long bytesWritten(Path input) {
    return weft("tally", input, "--by=file", "--format=csv").csv().stream()
        .filter(row -> row.get("name").equals("write") && row.get("file").endsWith("out"))
        .mapToLong(row -> Long.parseLong(row.get("bytes")))
        .sum();
  }
}
