package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Recorded.WEFT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class DemoTest {
  @TempDir Path folder;

  @Test
  void recordsTheExample() throws IOException {
    Outcome demo = Commands.run(folder, WEFT, "demo", "record");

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
            "demo",
            "record",
            "diagnose");

    // JUnit would log a warning for each link that it deletes.
    Commands.run(folder, "rm", "-r", bin).succeeded();

    assertThat(demo.err()).contains("no MPI is installed", "bundled recording");
    assertThat(demo.out()).containsPattern("(?s)\\$ weft diagnose.*rank 2");
    assertShowsTheExample(demo);
  }

  /** The study's all-to-all takes 0.05 p seconds, which is 205 s at the target. */
  @Test
  void showsOnlyTheChosenStops() {
    Outcome demo = Commands.weft("demo", "scale", "capture", "-o", folder);

    assertThat(demo.succeeded().out())
        .containsSubsequence("$ weft phases", "ring", "all-to-all", "all-to-one", "$ weft model")
        .containsPattern("\n1 +MPI_Alltoall +20\\d s")
        .doesNotContain("$ weft tally", "Report:");
  }

  /** {@code scripts/validate release} runs them all. */
  @Test
  void everyStepIsAValidCommand() {
    Tour tour = new Tour(Commands.HOME.resolve("examples"), folder, folder.resolve("halo.weft"));
    CommandLine weft = Main.complete().setCaseInsensitiveEnumValuesAllowed(true);

    assertThat(Stream.of(Tour.Stop.values()).flatMap(stop -> tour.steps(stop).stream()))
        .allMatch(step -> weft.parseArgs(step.arguments().toArray(String[]::new)).hasSubcommand());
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
