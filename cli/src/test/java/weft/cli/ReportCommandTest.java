package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.RunWriter;

class ReportCommandTest {
  @TempDir Path folder;
  private Path run;

  @BeforeEach
  void writeARunWithAWarning() {
    run = folder.resolve("job.weft");
    try (RunWriter writer = RunWriter.create(run, List.of("./app", "-n", "3"), Map.of(), false)) {
      writer.warn("2 records were cut off");
      writer.commit();
    }
  }

  @Test
  void replacesAnEarlierPageAndLeavesNothingElse() throws IOException {
    Path page = Files.writeString(folder.resolve("job.html"), "earlier");
    assertThat(weft("report", run, "-o", page).succeeded().out()).isEmpty();
    assertThat(page).content().contains("./app -n 3", "2 records were cut off");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("job.weft", "job.html");
  }

  @Test
  void keepsAFileThatIsNoPage() {
    Path manifest = run.resolve("manifest.json");
    Outcome outcome = weft("report", run, "-o", manifest);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("will not replace " + manifest);
    assertThat(manifest).content().contains("format_version");
  }

  @Test
  void namesAnOutputThatCannotBeWritten() {
    Path page = folder.resolve("missing/job.html");
    assertThat(weft("report", run, "-o", page).err())
        .contains("cannot write " + page + ": no such file or folder");
    assertThat(weft("report", run, "-o", folder).err()).contains("it is a folder");
  }

  @Test
  void writesNothingWhenStrictAboutAWarning() {
    Path page = folder.resolve("job.html");
    assertThat(weft("report", "--strict", run, "-o", page).status()).isEqualTo(1);
    assertThat(page).doesNotExist();
  }
}
