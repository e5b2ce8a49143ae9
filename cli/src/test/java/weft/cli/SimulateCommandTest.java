package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.simulate.ScenarioFile;

class SimulateCommandTest {
  private static final Path CODES = Commands.HOME.resolve("cli/src/test/resources/codes");
  private static final List<String> ON_1024_HOSTS =
      List.of("simulate", "--format=csv", "--fabric", "fat-tree:radix=16,pods=16", "--flows");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"idle-core-4k", "incast16", "victim"})
  void agreesWithCodes(String name) throws IOException {
    assertAgrees(CODES.resolve(name + ".flows"), CODES.resolve(name + ".fct"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"idle-pod-4k", "incast64", "perm", "shift512", "victim-control"})
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void agreesWithCodesOnTheOtherCases(String name) throws IOException {
    Path data = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "fabric", "reference");

    assertAgrees(
        data.resolve("flows/" + name + ".txt"), data.resolve("codes-fct/" + name + ".txt"));
  }

  @Test
  void givesDurationsInTheInputsOrderOnTheNetworkOfItsOptions() throws IOException {
    Path flows = Files.writeString(folder.resolve("flows"), "0 node0064 1000 50000\n0 1 1000 0\n");

    // 1,250 bytes take 0.1 us on each of 6 or 2 links, with 5 switches or 1 between them.
    assertThat(
            weft(ON_1024_HOSTS, flows, "--header=250", "--switch-delay=1us")
                .succeeded()
                .out()
                .lines())
        .containsExactly("src,dst,bytes,completion_us", "0,node0064,1000,5.600", "0,1,1000,1.200");
  }

  @Test
  void writesASyntheticRunThatTheOtherCommandsRead() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("s.toml"),
            """
            fabric = "fat-tree:radix=4"
            servers = "node15"
            jobs = [
              { name = "solver", pattern = "pairs", hosts = "node[00-01]", size = 4096, interval = "20us" },
              { name = "dump", pattern = "write", hosts = "node14", size = 4096, interval = "20us" },
            ]
            """);
    Path run = folder.resolve("s.weft");
    Path page = folder.resolve("s.html");

    // One packet over two links and a switch.
    assertThat(weft("simulate", scenario, "-o", run, "--seed=3", "--format=csv").csv())
        .hasSize(2)
        .allSatisfy(
            job ->
                assertThat(Double.parseDouble(job.get("mean_s"))).isCloseTo(745e-9, within(2e-9)));
    assertThat(weft("info", run).out()).contains("synthetic", "--seed 3");
    assertThat(weft("matrix", run, "--strict", "--format=csv").csv())
        .extracting(row -> row.get("src") + ">" + row.get("dst"))
        .containsExactlyInAnyOrder("0>1", "1>0", "0>node15");
    assertThat(weft("timeline", run, "-o", folder.resolve("s.pftrace")).succeeded().err())
        .containsPattern("[1-9]\\d* arrows");
    weft("report", run, "-o", page).succeeded();
    assertThat(Files.readString(page)).contains("Synthetic");
    assertThat(weft("simulate", scenario, "-o", run).err()).contains("--force");
  }

  @Test
  void hasExamplesThatReadWithoutAWarning() throws IOException {
    try (Stream<Path> examples = Files.list(Commands.HOME.resolve("examples/scenarios"))) {
      assertThat(examples.filter(path -> path.toString().endsWith(".toml")))
          .isNotEmpty()
          .allSatisfy(path -> assertThat(ScenarioFile.read(path).warnings()).isEmpty());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "simulate, either",
    "simulate --flows f, either",
    "simulate s.toml --flows f --fabric f, either",
    "simulate s.toml --packet 2KiB, in the scenario",
    "simulate --flows f --fabric f -o run, drop -o",
    "simulate --flows f --fabric f --packet 8GiB, 64 KiB"
  })
  void refusesOptionsThatDoNotGoTogether(String line, String wayOut) {
    Outcome outcome = weft(List.of(line.split(" ", -1)));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(wayOut);
  }

  /** In the mean, the slowest and the last flow, which is the victim where there is one. */
  private static void assertAgrees(Path flows, Path codes) throws IOException {
    List<Map<String, String>> rows = weft(ON_1024_HOSTS, flows).csv();
    List<String[]> expected =
        Files.readAllLines(codes).stream().map(line -> line.split(" ", -1)).toList();
    List<Double> ours = rows.stream().map(row -> Double.valueOf(row.get("completion_us"))).toList();
    List<Double> theirs = expected.stream().map(fields -> Double.valueOf(fields[2])).toList();

    assertThat(rows.stream().map(row -> row.get("src") + " " + row.get("dst")))
        .containsExactlyElementsOf(expected.stream().map(f -> f[0] + " " + f[1]).toList());
    var our = ours.stream().mapToDouble(us -> us).summaryStatistics();
    var their = theirs.stream().mapToDouble(us -> us).summaryStatistics();
    assertClose(our.getAverage(), their.getAverage());
    assertClose(our.getMax(), their.getMax());
    if (flows.getFileName().toString().startsWith("victim")) {
      assertClose(ours.get(ours.size() - 1), theirs.get(theirs.size() - 1));
    }
  }

  /** Only single packets take under 3 us. */
  private static void assertClose(double oursUs, double theirsUs) {
    assertThat(oursUs).isCloseTo(theirsUs, within(theirsUs < 3 ? 0.02 : 0.02 * theirsUs));
  }
}
