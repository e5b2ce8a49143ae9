package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseCommandTest {
  private static final List<String> CSV = List.of("--format", "csv");

  /** Fourteen clients saturate two servers, on a tree of 32 hosts. */
  private static final String CONGESTED =
      """
      fabric = "fat-tree:radix=8,levels=2"
      servers = { count = 2 }
      jobs = [
        { name = "solver", pattern = "pairs", nodes = 14, size = "64KiB", interval = "50us" },
        { name = "dump", pattern = "write", nodes = 14, size = "128KiB" },
      ]
      """;

  /** The jobs have no link in common. */
  private static final String APART =
      """
      fabric = "fat-tree:radix=8,levels=2"
      servers = { hosts = [31] }
      jobs = [
        { pattern = "pairs", hosts = [0, 1, 2, 3], size = "64KiB", interval = "50us" },
        { pattern = "write", hosts = [28, 29, 30], size = "128KiB" },
      ]
      """;

  @TempDir private Path folder;

  @Test
  void throttlesSaturatingClientsToAboutTheirShareOfTheServers() throws IOException {
    Map<String, String> row =
        weft("advise", scenario(CONGESTED), "--only", "Throttle", CSV).csv().get(0);

    assertThat(row.keySet()).startsWith("remedy", "mpi_speedup", "io_loss", "apply");
    assertThat(row).containsEntry("remedy", "throttling").containsEntry("verdict", "first choice");
    assertThat(number(row, "io_loss")).isLessThanOrEqualTo(0.18);
    double megabytes = found(row, "to ([\\d.]+)MB/s");
    double share = 2 * 12_500.0 / 14;
    assertThat(megabytes).isBetween(0.82 * share, 1.01 * share);
    assertThat(found(row, "rate=(\\d+)")).isCloseTo(megabytes * 1e6 / (128 << 10), within(1.0));
  }

  @Test
  void theWrittenScenarioGivesTheFiguresOfTheFirstChoice() throws IOException {
    Path given = scenario(CONGESTED);
    Path advised = folder.resolve("advised.toml");
    List<Map<String, String>> rows =
        weft("advise", given, "--seeds", 4, "--write-scenario", advised, CSV).csv();
    double before = 0;
    double after = 0;
    for (int seed = 3; seed <= 6; seed++) {
      before += number(weft("simulate", given, "--seed", seed, CSV).csv().get(0), "mean_s");
      after += number(weft("simulate", advised, "--seed", seed, CSV).csv().get(0), "mean_s");
    }

    assertThat(before / after)
        .isGreaterThan(1.2)
        .isCloseTo(number(rows.get(0), "mpi_speedup"), within(0.01));
  }

  @Test
  void namesTheSwitchAndPortOfEachServerThatMoves() throws IOException {
    // Routes to four neighbours use all four spines; those to the same port of four leaves, one.
    Path file = scenario(CONGESTED.replace("count = 2", "count = 4"));
    Map<String, String> row =
        weft("advise", file, "--only", "servers", "--max-io-loss", "100%", CSV).csv().get(0);

    assertThat(row).containsEntry("remedy", "server-placement");
    assertThat(number(row, "mpi_speedup")).isGreaterThan(1.05);
    assertThat(row.get("apply")).containsPattern("swap server \\S+ \\(\\S+ port \\d\\) with");
  }

  @Test
  void scalesDownAHugeRareCheckpointAndSaysSo() throws IOException {
    Path file =
        scenario(
            """
            fabric = "fat-tree:radix=4,levels=2"
            servers = { count = 1 }
            jobs = [
              { pattern = "pairs", nodes = 2, size = "64KiB", interval = "50us" },
              { pattern = "checkpoint", nodes = 4, size = "1GiB", interval = "10min" },
            ]
            """);
    Outcome outcome = weft("advise", file, "--only", "lane", "--seeds", 2, CSV);

    assertThat(outcome.csv()).hasSize(1);
    assertThat(outcome.err()).contains("times smaller", "while a burst of checkpoint lasts");
  }

  @Test
  void recommendsNothingForJobsThatNeverMeet() throws IOException {
    Outcome outcome = weft("advise", scenario(APART), "--only", "no-recabling", CSV);

    assertThat(outcome.csv())
        .isNotEmpty()
        .allSatisfy(row -> assertThat(row.get("apply")).startsWith("not advised"));
    assertThat(outcome.err())
        .contains("nothing is advised", "job-placement is left out: every job names its hosts");
  }

  @Test
  void leavesServersWhereRoutingIsAdaptive() throws IOException {
    Outcome outcome =
        weft("advise", scenario("routing = \"adaptive\"\n" + CONGESTED), "--only", "servers", CSV);

    assertThat(outcome.csv()).isEmpty();
    assertThat(outcome.err()).contains("server-placement is left out: routing is adaptive");
  }

  @Test
  void keepsTheRemediesInTheRunAndTheStepsUnderTheTable() throws IOException {
    Path run = folder.resolve("run");

    assertThat(weft("advise", scenario(CONGESTED), "--only", "lane", "-o", run).succeeded().out())
        .contains("note 1", "Note 1: lane", "(untested)");
    assertThat(weft("sql", run, "SELECT remedy FROM remedies", CSV).csv())
        .containsExactly(Map.of("remedy", "lane"));
  }

  @Test
  void namesTheWayOutOfABadOption() throws IOException {
    Path file = scenario(APART);

    assertThat(weft("advise", file, "--max-io-loss", "18").err()).contains("write 18% or 0.18");
    assertThat(weft("advise", file, "--only", "luck").err()).contains("'luck' is no remedy");
    assertThat(weft("advise", file, "--seeds", 1).err()).contains("choose 2 to 1,000");
  }

  private Path scenario(String text) throws IOException {
    return Files.writeString(folder.resolve("scenario.toml"), text);
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(String.valueOf(row.get(column)));
  }

  private static double found(Map<String, String> row, String pattern) {
    Matcher match = Pattern.compile(pattern).matcher(String.valueOf(row.get("apply")));
    assertThat(match.find()).as(pattern).isTrue();
    return Double.parseDouble(match.group(1));
  }
}
