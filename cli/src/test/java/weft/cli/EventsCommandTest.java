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

  @ParameterizedTest
  @CsvSource({"Jun  3, Jun 17, 1", "Jun 17, Jun  3, 0"})
  void findsALostLinkInRawFilesByTheirOwnDates(
      String whole, String broken, int lost, @TempDir Path folder) throws IOException {
    String wiring =
        """
        # Topology file: generated on Tue %s 10:00:00 2025
        Switch 8 "S-0000000000000001" # "leaf" base port 0 lid 1 lmc 0
        [1] "S-0000000000000002"[1] # "spine" lid 2 4xEDR
        [2] "S-0000000000000002"[7] # "spine" lid 2 4xEDR

        Switch 8 "S-0000000000000002" # "spine" base port 0 lid 2 lmc 0
        [1] "S-0000000000000001"[1] # "leaf" lid 1 4xEDR
        [7] "S-0000000000000001"[2] # "leaf" lid 1 4xEDR
        """;
    Files.writeString(folder.resolve("b"), wiring.formatted(whole));
    Files.writeString(folder.resolve("a"), wiring.formatted(broken).replaceAll("(?m)^.[27].*", ""));

    Outcome outcome = weft("events", folder, "--show=lost", "--format=csv").succeeded();

    assertThat(outcome.out())
        .isEqualTo("node,port,peer,peer_port\n" + "leaf,2,spine,7\n".repeat(lost));
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void anImportWarnsOfSnapshotsThatItCannotTellApart(@TempDir Path folder) throws IOException {
    String snapshot = "Errors for 0x1 \"leaf\"\n   GUID 0x1 port 5: [PortRcvErrors == %d]\n";
    Path before = Files.writeString(folder.resolve("before"), snapshot.formatted(3));
    Path after = Files.writeString(folder.resolve("after"), snapshot.formatted(8));

    assertThat(weft("import", before, after, "-o", folder.resolve("run")).succeeded().err())
        .containsOnlyOnce("within a minute count as one");
  }

  @Test
  void appendsATrapOnceThoughOnlyOneNightKnowsItsGuid(@TempDir Path folder) throws IOException {
    String notice =
        "Jun 17 10:00:00 000200 [4E8006C0] 0x02 -> log_notice: Reporting Urgent Notice"
            + " \"Link state change\" from switch LID 1, GUID 0x0002c90200001111\n";
    String trap =
        "Jun 17 11:00:00 000100 [4E8006C0] 0x01 -> log_trap_info: Received Generic Notice type:1"
            + " num:129 (Local Link integrity threshold reached) Producer:2 (Switch) from LID:1"
            + " Port 7 TID:0x0000000000000002\n";
    Path run = folder.resolve("site.weft");
    for (String night : List.of(notice + trap, trap)) {
      Path file = Files.writeString(folder.resolve("opensm.log"), night);
      weft("import", "--append", file, "--year=2025", "-o", run).succeeded();
    }

    assertThat(weft("events", run, "--type=link-error", "--format=csv").csv())
        .extracting(row -> row.get("count"))
        .containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({
    "- 1750161900 2025.06.17 admin1 Jun 17 12:05:00 local@admin1 fm: sweep done",
    "- 1750161900 2025.06.17 R02-M1-N0 2025-06-17-12.05.00.675872 torus retransmits"
  })
  void pointsToPatternsForALogOfAnotherFormat(String line, @TempDir Path folder)
      throws IOException {
    Path other = Files.writeString(folder.resolve("other"), line + "\n");

    assertThat(weft("events", other).err()).contains("--patterns FILE.toml");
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
