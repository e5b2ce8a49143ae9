package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Captures that come through standard input and other pipes. */
class PipedInputTest {
  private static final Path CAPTURE =
      Commands.HOME.resolve("core/src/test/resources/captures/phases-openib-4-loss.pcap.gz");

  @TempDir Path folder;

  @Test
  void readsStandardInputAndAnotherPipeAsOneCaptureAndLeavesNoCopy() {
    Outcome outcome =
        shell("cat \"$capture\" | weft flows - <(gzip -dc \"$capture\") --format csv");

    assertThat(outcome.csv().stream().mapToLong(row -> Long.parseLong(row.get("packets"))).sum())
        .isEqualTo(2863);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void refusesAnEndlessPipeInNoKnownFormat() {
    Outcome outcome = shell("yes | weft matrix -");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("standard input is in no format");
  }

  @Test
  void skipsTheStillEmptyFileOfARotatedSet() throws IOException {
    Path empty = Files.createFile(folder.resolve("job.pcap1"));

    Outcome outcome = Commands.weft("matrix", CAPTURE, empty, "--format", "csv");

    assertThat(outcome.csv()).hasSize(12);
    assertThat(outcome.err()).contains("skipped 1 file", "job.pcap1");
  }

  private Outcome shell(String script) {
    String prelude =
        "java=$1 classes=$2 capture=$3;"
            + " weft() { \"$java\" -Djava.io.tmpdir=\"$PWD\" -cp \"$classes\" weft.cli.Main \"$@\"; }; ";
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return Commands.run(
        folder,
        "bash",
        "-c",
        prelude + script,
        "-",
        List.of(java, System.getProperty("java.class.path"), CAPTURE));
  }
}
