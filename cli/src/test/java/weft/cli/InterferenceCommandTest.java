package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterferenceCommandTest {
  private static final String SOLVER =
      """
      fabric = "fat-tree:radix=8,levels=2"
      servers = 2
      duration = "500us"
      [[jobs]]
      name = "solver"
      pattern = "pairs"
      nodes = 14
      size = "16KiB"
      interval = "20us"
      """;

  /** A request takes 10 us of a link, and each server has seven clients. */
  private static final String MIXED =
      SOLVER
          + """
          [[jobs]]
          name = "dump"
          pattern = "write"
          nodes = 14
          size = 125_000
          interval = "1us"
          """;

  private static final List<String> QUICK = List.of("--seeds=1", "--intervals=1us");

  @TempDir private Path folder;

  @Test
  void mpiSuffersBelowTheThresholdAndIoDoesNot() throws IOException {
    Outcome outcome = weft("interference", scenario(MIXED), "--seeds=2", "--format=csv");
    List<Map<String, String>> rows = outcome.csv();
    int points = rows.size() / 2;

    assertThat(outcome.out())
        .startsWith("job,io_interval_s,slowdown,slowdown_p50,slowdown_p99,seed_spread,");
    assertThat(rows.get(0))
        .containsEntry("job", "solver")
        .containsEntry("io_interval_s", "0.000001");
    assertThat(number(rows.get(0), "slowdown")).isGreaterThan(1.5);
    assertThat(number(rows.get(points - 1), "slowdown")).isLessThan(1.2);
    assertThat(number(rows.get(points), "slowdown")).isBetween(0.95, 1.05);
    // 7 x 10 us, less the 10 us and three switches of a lone request.
    assertThat(number(rows.get(0), "threshold_estimate_s"))
        .isCloseTo(58.75e-6, withinPercentage(0.1));
    assertThat(number(rows.get(0), "threshold_s")).isBetween(40e-6, 65e-6);
    assertThat(outcome.err()).contains("I/O-congestion threshold", "estimate: 58.7 us");
  }

  @Test
  void eachCombinationOfSizesIsACurve() throws IOException {
    Outcome outcome =
        weft(
            "interference",
            scenario(MIXED),
            QUICK,
            "--io-sizes=25kB,50kB",
            "--nodes=4,8",
            "--format=json");
    JsonNode rows = JsonLines.parse(outcome.succeeded().out());

    assertThat(rows.findValuesAsText("size_bytes"))
        .containsExactly("16384", "25000", "16384", "25000", "16384", "50000", "16384", "50000");
    assertThat(rows.findValuesAsText("nodes"))
        .containsExactly("4", "4", "8", "8", "4", "4", "8", "8");
    assertThat(rows.get(7).get("variant").asText()).isEqualTo("I/O size 48.8 KiB, nodes 8");
    assertThat(rows.get(7).get("threshold_s").asDouble())
        .isGreaterThan(1.8 * rows.get(3).get("threshold_s").asDouble());
  }

  @Test
  void theTableEndsWithTheThresholdAndTheRunHoldsItsRows() throws IOException {
    Path run = folder.resolve("study.weft");

    assertThat(weft("interference", scenario(MIXED), QUICK, "-o", run).succeeded().out())
        .containsPattern(
            "\nI/O-congestion threshold: an interval of .* us \\(closed-form estimate: 58.7 us\\)\n$");
    assertThat(
            weft(
                    "sql",
                    run,
                    "SELECT job, io_interval_ns FROM slowdowns ORDER BY io",
                    "--format=csv")
                .out()
                .lines())
        .containsExactly("job,io_interval_ns", "solver,1000", "dump,1000");
    assertThat(weft("interference", scenario(MIXED), "-o", run).err())
        .hasLineCount(1)
        .contains("--force");
  }

  @Test
  void withNoIoThereIsOnePointAndNoInterval() throws IOException {
    Outcome outcome = weft("interference", scenario(SOLVER), "--format=csv");

    assertThat(outcome.csv()).hasSize(1);
    assertThat(outcome.csv().get(0))
        .containsEntry("io_interval_s", "")
        .containsEntry("slowdown", "1");
    assertThat(outcome.err()).contains("no job does I/O", "one job");
    assertThat(weft("interference", scenario(SOLVER), QUICK).err())
        .contains("--intervals: the scenario has no");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --seeds=0                       | 2 | --seeds: choose 1
          --intervals=soon                | 2 | soon
          --io-nodes=0                    | 2 | --io-nodes: choose 1
          --sizes=1KiB --io-sizes=2KiB    | 2 | --sizes sets all jobs
          --io-nodes=4,40                 | 1 | I/O nodes 40: job dump would need 40 hosts
          --mpi-nodes=1                   | 1 | nobody to talk to
          --mpi-sizes=1TB                 | 1 | packets, and the limit is
          """)
  void refusesBeforeItSimulates(String options, int status, String cause) throws IOException {
    Outcome outcome = weft("interference", scenario(MIXED), List.of(options.split(" ", -1)));

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }

  private Path scenario(String text) throws IOException {
    return Files.writeString(folder.resolve("scenario.toml"), text);
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }
}
