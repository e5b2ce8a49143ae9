package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateProgressTest {
  @TempDir Path folder;

  @Test
  void drawsABarOnATerminalOnly() {
    Path scenario = Commands.HOME.resolve("examples/scenarios/checkpoint.toml");
    Outcome onTerminal =
        Commands.run(
            folder,
            ProcessHandle.current().info().command().orElseThrow(),
            "-Dweft.terminal=true",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "simulate",
            scenario);

    assertThat(onTerminal.succeeded().err()).containsPattern("simulating +\\d+%");
    assertThat(Commands.weft("simulate", scenario).succeeded().err()).isEmpty();
  }
}
