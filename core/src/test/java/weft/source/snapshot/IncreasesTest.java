package weft.source.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.source.snapshot.SnapshotFiles.events;
import static weft.source.snapshot.SnapshotFiles.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Dataset;
import weft.run.Importer;
import weft.run.Inputs;
import weft.run.RunWriter;

class IncreasesTest {
  private static final String UP =
      "\n Link info: 3 5[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==>  0x9 13 2[  ] \"spine\" ( )";
  private static final String DOWN = "\n Link info: 3 5[  ] ==(  Down/ Polling)==>   [  ] \"\" ( )";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"123456", "1 2 3 4 5 6", "6 5 4 3 2 1", "3 6 15 4 2 3"})
  void givesTheSameEventsInWhateverOrderSnapshotsCome(String imports) {
    List<Path> days =
        List.of(
            day(1, "[PortRcvErrors == 100]" + UP),
            day(2, "[PortRcvErrors == 130] [LinkDownedCounter == 2]" + DOWN),
            day(3, "[PortRcvErrors == 7] [LinkDownedCounter == 255]" + DOWN),
            day(4, "[PortRcvErrors == 7] [LinkDownedCounter == 255]" + DOWN),
            day(5, ""),
            day(6, "[PortRcvErrors == 9]"));
    Path run = folder.resolve("run.weft");
    for (String together : imports.split(" ", -1)) {
      try (RunWriter writer = RunWriter.append(run)) {
        Importer.add(
            Inputs.find(together.chars().mapToObj(c -> days.get(c - '1')).toList()), writer);
        writer.commit();
      }
    }

    assertThat(events(run))
        .containsExactly(
            "02 leaf 5 LinkDownedCounter 2 > spine 2",
            "02 leaf 5 PortRcvErrors 30 > spine 2",
            "03 leaf 5 LinkDownedCounter 253 stuck > spine 2",
            "03 leaf 5 PortRcvErrors 7 > spine 2",
            "04 leaf 5 LinkDownedCounter 0 stuck > spine 2",
            "06 leaf 5 PortRcvErrors 9 > spine 2");
  }

  @Test
  void countsALoneSnapshotFromZeroEvenIfItWasSavedTwice() throws IOException {
    Path plain = write(folder, "plain.txt", snapshot("[PortRcvErrors == 100]"));
    Path peers = write(folder, "peers.txt", snapshot("[PortRcvErrors == 100]" + UP));
    Files.setLastModifiedTime(plain, FileTime.from(Instant.parse("2025-06-17T14:00:00Z")));
    Files.setLastModifiedTime(peers, FileTime.from(Instant.parse("2025-06-17T14:00:20Z")));

    assertThat(events(folder)).containsExactly("17 leaf 5 PortRcvErrors 100 > spine 2");
  }

  @Test
  void warnsOfSnapshotsThatLostTheirDatesInACopy() {
    write(folder, "before.txt", snapshot("[PortRcvErrors == 100] [PortXmitDiscards == 4]"));
    write(folder, "after.txt", snapshot("[PortRcvErrors == 130] [PortXmitDiscards == 4]"));

    try (Dataset data = Dataset.open(folder)) {
      assertThat(data.warnings()).singleElement().asString().contains("differ in 1 counter;");
    }
  }

  @Test
  void takesNoCounterForClearedThatAnotherRailOrAFailedQueryLeftOut() {
    day(1, "[PortRcvErrors == 100]");
    write(
        folder, "errors-2025-06-02.txt", "ibwarn: [7] mad_rpc: _do_madrpc failed\n" + snapshot(""));
    write(folder, "rail2-2025-06-03.txt", snapshot(""));
    day(4, "[PortRcvErrors == 101]");

    try (Dataset data = Dataset.open(folder)) {
      assertThat(events(data)).containsExactly("04 leaf 5 PortRcvErrors 1");
      assertThat(data.warnings()).singleElement().asString().contains("06-02.txt: 1 query failed");
    }
  }

  @Test
  void passesOverAStuckCounterWhoseExtendedTwinCountsOn() {
    day(1, "[SymbolErrorCounter == 70000 (68.359K)]");
    day(2, "[SymbolErrorCounter == 65535]");
    day(3, "[SymbolErrorCounter == 70500 (68.848K)] [LinkDownedCounter == 255 (255.000)]");

    assertThat(events(folder))
        .containsExactly("03 leaf 5 LinkDownedCounter 255", "03 leaf 5 SymbolErrorCounter 500");
  }

  @Test
  void datesTheSnapshotsOfOneFileByTheLinesBetweenThem() {
    write(
        folder,
        "errors.log",
        "Sun Jun  1 03:00:01 UTC 2025\n"
            + snapshot("[PortRcvErrors == 5]")
            + "2025-06-02T03:00:01Z\n"
            + snapshot("[PortRcvErrors == 8]"));

    assertThat(events(folder)).containsExactly("02 leaf 5 PortRcvErrors 3");
  }

  /** The faults are those that were set in the emulator. */
  @ParameterizedTest
  @CsvSource({
    "ft2/ftree/fault, spine01, cn012",
    "ft2/minhop, spine01, cn012",
    "ft3/minhop/fault, agg02, cn0009"
  })
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void findsTheFaultsOfAnEmulatedFabric(String input, String uplink, String host) {
    try (Dataset data =
        Dataset.open(Path.of(System.getenv("WEFT_REFERENCE_DATA"), "fabric/opensm", input))) {
      assertThat(events(data))
          .map(event -> event.substring("25 ".length()))
          .filteredOn(event -> event.matches("leaf\\d+ \\d+ [A-Z].*"))
          // The emulator may add this itself.
          .filteredOn(event -> !event.equals("leaf01 5 PortXmitDiscards 1"))
          .containsExactlyInAnyOrder(
              "leaf01 5 LinkDownedCounter 3",
              "leaf02 6 LinkErrorRecoveryCounter 17 > " + uplink + " 3",
              "leaf02 6 PortRcvErrors 412 > " + uplink + " 3",
              "leaf02 6 SymbolErrorCounter 65535 stuck > " + uplink + " 3",
              "leaf03 1 PortXmitDiscards 250 > " + host + " mlx5_0 1",
              "leaf03 1 PortXmitWait 123456789 > " + host + " mlx5_0 1");
    }
  }

  private Path day(int day, String counters) {
    return write(folder, "errors-2025-06-0" + day + ".txt", snapshot(counters));
  }

  private static String snapshot(String counters) {
    String port = "Errors for 0x1 \"leaf\"\n   GUID 0x1 port 5: " + counters + "\n";
    return (counters.isEmpty() ? "" : port)
        + "\n## Summary: 44 nodes checked, 1 bad nodes found\n## Suppressed:\n";
  }
}
