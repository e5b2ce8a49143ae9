package weft.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.WeftException;
import weft.scenario.Job;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Servers;
import weft.scenario.Window;
import weft.sim.Settings;
import weft.sim.Task;

class ScenarioFileTest {
  private static final String SIXTEEN_HOSTS = "fabric = 'fat-tree:radix=4'\n";

  @TempDir Path folder;

  @Test
  void readsJobsAsInlineTables() throws IOException {
    Scenario scenario =
        read(
            """
            fabric = "fat-tree:radix=36,pods=4"   # or a list of files
            servers = { count = 72, placement = "own-leaves" }
            jobs = [
              { name = "solver", pattern = "pairs", nodes = 612, size = "512KiB", interval = "500us", placement = "random" },
              { name = "checkpoint", pattern = "write", nodes = 612, size = "512KiB", interval = "10us", placement = "random" },
            ]
            """);

    Placement random = Placement.Rule.RANDOM;
    assertThat(scenario.jobs())
        .containsExactly(
            new Job("solver", Pattern.PAIRS, 612, 1, 524_288, 500_000, random, 0, Task.UNLIMITED),
            new Job(
                "checkpoint", Pattern.WRITE, 612, 1, 524_288, 10_000, random, 0, Task.UNLIMITED));
    assertThat(scenario.servers())
        .isEqualTo(new Servers(72, Placement.Rule.OWN_LEAVES, Task.UNLIMITED));
    assertThat(scenario.settings()).isEqualTo(Settings.DEFAULTS);
  }

  @Test
  void readsEveryKeyInItsUsualSpellingsOnAFabricBesideTheFile() throws IOException {
    Files.writeString(folder.resolve("topology.conf"), "SwitchName=s Nodes=n[1-4],oss[1-2]\n");
    Scenario scenario =
        read(
            """
            fabric = ["topology.conf"]
            Seed = 7
            routing = "Adaptive"
            warmup = 0.001
            duration = "2 ms"
            packet = "2KiB"
            header = 26
            buffer = "64KiB"
            switch-delay = "100ns"
            host_delay = 1e-6
            drain = "80Gb/s"
            local_rate = 5e9
            [servers]
            hosts = "oss[1-2]"
            drain = "2GB/s"
            [[jobs]]
            pattern = "AllToAll"
            hosts = ["n[1-2]", "n4"]
            ranks_per_node = 2
            size = 1024
            rate = "1GiB/s"
            lane = 1
            """);

    Placement hosts = new Placement.Hosts(List.of("n1", "n2", "n4"));
    assertThat(scenario.jobs())
        .containsExactly(
            new Job("all-to-all", Pattern.ALL_TO_ALL, 3, 2, 1024, 0, hosts, 1, 1 << 30));
    assertThat(scenario.servers())
        .isEqualTo(new Servers(2, new Placement.Hosts(List.of("oss1", "oss2")), 2e9));
    assertThat(scenario.settings())
        .isEqualTo(new Settings(2048, 26, 32, 2, 100, 1000, 5e9, true, 7));
    assertThat(scenario.window()).isEqualTo(new Window(1_000_000, 3_000_000));
    assertThat(scenario.drainBytesPerSecond()).isEqualTo(1e10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          pattern = 'pairs', node = 2                     | did you mean 'nodes'?
          pattern = 'stencl', nodes = 2                   | did you mean 'stencil'?
          pattern = 'pairs', nodes = 2, seed = 3          | belongs at the top
          pattern = 'pairs', nodes = 2, Nodes = 2         | given twice
          pattern = 'pairs', nodes = 2, size = '5us'      | not a size
          pattern = 'pairs', nodes = 2, size = -1         | not a size
          pattern = 'pairs', nodes = 2, size = nan        | not a size
          pattern = 'pairs', nodes = 2, size = [1]        | one value
          pattern = 'pairs', nodes = 2, size = 5KiB       | units in quotes
          pattern = 'pairs', nodes = 2, interval = '5KiB' | not a time
          pattern = 'pairs', nodes = 2, rate = '2GB'      | not a rate
          pattern = 'pairs', nodes = 2, rate = '2gb/s'    | write 2GB/s or 2Gbit/s
          pattern = 'pairs', nodes = 2, rate = 0          | at least 1B/s
          pattern = 'pairs', nodes = 2, lane = 15         | 0 to 14
          pattern = 'pairs', nodes = 2.5                  | not a whole number
          pattern = 'pairs', nodes = 1                    | 2 nodes or more
          pattern = 'pairs', nodes = 13                   | 12 of the fabric's 16 hosts left
          pattern = 'pairs'                               | add nodes =
          nodes = 2                                       | add pattern =
          pattern = 'pairs', hosts = 'gpu[1-2]'           | no host 'gpu1'
          pattern = 'pairs', hosts = '3,3'                | listed twice
          pattern = 'pairs', hosts = '3,4', nodes = 3     | remove nodes
          pattern = 'pairs', nodes = 2, name = 'first'    | rename one
          pattern = 'pairs', nodes = 2, ranks_per_node = 64, size = 0 | lengthen the interval
          pattern = 'read', nodes = 2                     | add servers =
          pattern = 'pairs', nodes = 8, size = '10TiB'    | lower the size
          """)
  void namesAMistakeInsideAnInlineTableWithItsLine(String job, String wayOut) {
    String text =
        SIXTEEN_HOSTS
            + "jobs = [\n{ name = 'first', pattern = 'pairs', nodes = 4 },\n{ "
            + job
            + " },\n]";

    assertThatThrownBy(() -> read(text))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith(folder.resolve("s.toml") + ":4: ")
        .hasMessageContaining(wayOut);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          routing = 'ecmp'        | 2 | static, adaptive
          switch_delay = 90       | 2 | give a unit
          packet = 8              | 2 | 64B to 64KiB
          buffer = 65536          | 2 | to 1,024
          local_rate = 'unlimited' | 2 | has to take time
          duration = 0            | 2 | choose a time
          servers = { cuont = 2 } | 2 | did you mean 'count'?
          servers = 17            | 2 | too many
          duration = '1h'         | 3 | shorten duration
          """)
  void namesAMistakeAtTheTopWithItsLine(String setting, int line, String wayOut) {
    String text = SIXTEEN_HOSTS + setting + "\n[[jobs]]\npattern = 'pairs'\nnodes = 4\n";

    assertThatThrownBy(() -> read(text)).hasMessageContainingAll("s.toml:" + line + ": ", wayOut);
  }

  @Test
  void namesTheLineOfAFabricThatIsMissing() {
    assertThatThrownBy(() -> read("\nfabric = 'lost.txt'"))
        .hasMessageContainingAll("s.toml:2: fabric: ", "lost.txt: no such file");
  }

  @Test
  void refusesMoreRanksThanFitInMemory() {
    String text =
        "fabric = 'fat-tree:radix=16'\njobs = [{ pattern = 'pairs', nodes = 1000, ranks_per_node = 1000 }]";

    assertThatThrownBy(() -> read(text)).hasMessageContaining("lower nodes or ranks_per_node");
  }

  private Scenario read(String text) throws IOException {
    return ScenarioFile.read(Files.writeString(folder.resolve("s.toml"), text)).scenario();
  }
}
