package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsCommandTest {
  private static Path log;

  @BeforeAll
  static void writeLog(@TempDir Path folder) throws IOException {
    log =
        Files.writeString(
            folder.resolve("events.csv"),
            """
            time,node,port,type,count,peer,peer_port
            2025-06-17T10:00:00Z,x1000c0r1b0,3,link-error,5,x1001c0r1b0,7
            2025-06-17T10:04:00Z,x1000c0r1b0,3,link-error,2,,
            2025-06-18T09:00:00Z,x1001c0r1b0,7,link-error,1,,
            2025-06-19T09:00:00Z,x1001c0r1b0,8,congestion,900,,
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --merge=60s | type,count,episodes,first,last | link-error,8,3,2025-06-17T10:00:00Z,2025-06-18T09:00:00Z
          --by=port | node,port,peer,peer_port,count,episodes,first,last | x1000c0r1b0,3,x1001c0r1b0,7,7,1,
          --by=link | link,count,episodes,first,last | x1000c0r1b0[3] <-> x1001c0r1b0[7],8,2,
          --by=cabinet --type=Congestion | cabinet,count | x1001,900,1,
          --by=day,node --from=2025-06-18 --to=2025-06-18 | day,node,count | 2025-06-18,x1001c0r1b0,1,
          --by=node --from=1min --to=1h --merge=1d | node,count | x1000c0r1b0,2,1,
          """)
  void givesTheKeysAndThenTheCounts(String options, String header, String first) {
    List<String> lines =
        weft("events", log, "--format=csv", List.of(options.split(" ", -1)))
            .succeeded()
            .out()
            .lines()
            .toList();

    assertThat(lines.get(0)).startsWith(header);
    assertThat(lines.get(1)).startsWith(first);
  }

  @ParameterizedTest
  @CsvSource({
    "--type=smoke, lane-degrade",
    "--from=soon, neither a date",
    "--from=2h --to=1h, later than",
    "--show=gaps --by=node, --by goes only",
    "--within=1h, --show precedence"
  })
  void refusesWrongUsageInOneLine(String options, String cause) {
    Outcome outcome = weft("events", log, List.of(options.split(" ", -1)));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }

  /** The figures were worked out from the log without Weft. */
  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void givesTheEpisodesAndTheWeibullFitOfLanlsLinkErrors(@TempDir Path folder) {
    Path run = folder.resolve("lanl.weft");
    weft("import", reference("errors/lanl/HPC.log.gz"), "-o", run).succeeded();
    List<Object> errors = List.of("events", run, "--type=link-error", "--format=csv");

    Map.of("60s", "4605", "300s", "4325", "1h", "2600", "1d", "138")
        .forEach(
            (merge, episodes) ->
                assertThat(weft(errors, "--merge", merge).csv().get(0))
                    .containsEntry("count", "4910")
                    .containsEntry("episodes", episodes));
    assertThat(weft(errors, "--by=node").csv())
        .extracting(row -> row.get("node") + " " + row.get("count"))
        .startsWith("Interconnect-1T00 2527", "Interconnect-0T00 1062");
    Map<String, String> gaps = weft(errors, "--show=gaps").csv().get(0);
    assertThat(gaps).containsEntry("gaps", "3750");
    assertThat(Double.valueOf(gaps.get("mean_s")) / 3600).isCloseTo(5.48, within(0.005));
    assertThat(Double.valueOf(gaps.get("median_s")) / 3600).isCloseTo(0.603, within(0.0005));
    assertThat(Double.valueOf(gaps.get("shape"))).isCloseTo(0.462, within(0.0005));
    assertThat(Double.valueOf(gaps.get("scale_s")) / 3600).isCloseTo(1.046, within(0.0005));
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void findsTheFaultsThatWereSetInAnEmulatedFabricWithTheirPeers() {
    assertThat(
            weft("events", reference("fabric/opensm/ft2/ftree"), "--by=port", "--format=csv").csv())
        .filteredOn(row -> !row.get("port").isEmpty())
        .extracting(row -> String.join(",", List.copyOf(row.values()).subList(0, 4)))
        .containsExactly("leaf02,6,spine01,3", "leaf01,5,spine00,2", "leaf03,1,cn012 mlx5_0,1");
  }

  private static Path reference(String name) {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), name);
  }
}
