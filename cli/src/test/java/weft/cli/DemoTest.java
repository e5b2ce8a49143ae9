package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Recorded.WEFT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @TempDir Path folder;

  @Test
  void recordsTheExample() throws IOException {
    Outcome demo = Commands.run(folder, WEFT, "demo");

    assertThat(demo.err()).doesNotContain("bundled");
    assertShowsTheExample(demo);
  }

  @Test
  void withoutMpiUsesTheBundledRecordingAndSaysSo() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    try (Stream<Path> programs = Files.list(Path.of("/usr/bin"))) {
      for (Path program : programs.filter(path -> !path.toString().contains("mpi")).toList()) {
        Files.createSymbolicLink(bin.resolve(program.getFileName()), program);
      }
    }

    Outcome demo =
        Commands.run(
            folder,
            "env",
            "PATH=" + bin,
            "JAVA_HOME=" + System.getProperty("java.home"),
            WEFT,
            "demo");

    // JUnit would log a warning for each link that it deletes.
    Commands.run(folder, "rm", "-r", bin).succeeded();

    assertThat(demo.err()).contains("no MPI is installed", "bundled recording");
    assertShowsTheExample(demo);
  }

  /** Four ranks make 60 steps, each with two halos of 32 KiB. */
  private void assertShowsTheExample(Outcome demo) throws IOException {
    Path report = folder.toRealPath().resolve("weft-demo/halo.html");

    assertThat(demo.succeeded().out())
        .containsPattern("MPI_Isend +480 .* 15 MiB")
        .contains(report.toString());
    assertThat(report).isNotEmptyFile();
  }
}
