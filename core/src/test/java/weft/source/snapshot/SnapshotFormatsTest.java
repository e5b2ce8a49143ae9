package weft.source.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.source.snapshot.SnapshotFiles.events;
import static weft.source.snapshot.SnapshotFiles.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.run.Dataset;
import weft.run.Inputs;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.units.Dates;

/** All inputs but the reference files are synthetic. */
class SnapshotFormatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "errors-2025-06-17.txt, 2025-06-16T22:00:00Z",
    "errors_20250617_1405.txt.gz, 2025-06-17T12:05:00Z",
    "20250617140509.txt, 2025-06-17T12:05:09Z",
    "ib0.2025-06-17T14:05:09Z, 2025-06-17T14:05:09Z",
    "2025-06-17T14:05:09-05:00.txt, 2025-06-17T19:05:09Z",
    "2025-06-17_14-05-09/errors.txt, 2025-06-17T12:05:09Z",
    "2025-06-17/ibdiagnet2/ibdiagnet2.pm, 2025-06-16T22:00:00Z",
    "2025/06/17/errors-1405.txt, 2025-06-17T12:05:00Z",
    "2024-01-01/errors.1750169109, 2025-06-17T14:05:09Z",
    "errors-17.06.2025.txt, 2025-06-16T22:00:00Z",
    "perfquery_0x7cfe20250617a5b0.out, 2020-02-02T02:02:02Z",
    "errors-20250631.txt, 2020-02-02T02:02:02Z"
  })
  void datesASnapshotByItsNameOrElseByItsLastChange(String name, String time) throws IOException {
    Path file = write(folder, name, "x");
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2020-02-02T02:02:02.5Z")));

    assertThat(taken(file, null)).isEqualTo(time);
    assertThat(taken(file, Instant.parse("2023-01-01T00:00:00Z")))
        .isEqualTo("2023-01-01T00:00:00Z");
  }

  @Test
  void refusesANameThatMayMeanTwoDaysUnlessItIsDated() {
    Path file = write(folder, "errors-01-02-2025.txt", "x");

    assertThatThrownBy(() -> taken(file, null))
        .hasMessageContainingAll("01-02-2025", "--dates", "--at");
    assertThat(taken(file, Instant.EPOCH)).isEqualTo("1970-01-01T00:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "errors-01-02-2025.txt|# Port counters: Lid 1 port 1~PortRcvErrors:..4",
        "errors.txt|01/02/2025 03:00~# Port counters: Lid 1 port 1~PortRcvErrors:..4",
        "ldms.csv|#Time,ProducerName,component_id,rx_errors~01/02/2025 03:00,n1,1,4"
      })
  void takesTheOrderOfDayAndMonthFromTheUser(String name, String lines) {
    Path file = write(folder, name, lines.replace('~', '\n') + "\n");
    LogHints hints = new LogHints(null, null, null, List.of(), null, Dates.Order.MONTH_FIRST);

    assertThatThrownBy(() -> events(file)).hasMessageContaining("--dates");
    try (Dataset data = Dataset.open(Inputs.find(List.of(file), null, hints))) {
      assertThat(events(data)).singleElement().asString().startsWith("02 ").endsWith(" 4");
    }
  }

  @Test
  void readsIbqueryerrorsWithoutItsTotalsTrafficOrDamagedParts() {
    write(
        folder,
        "2025-06-17.txt",
        """
        Errors for 0xa "leaf"
           GUID 0xa port ALL: [PortRcvErrors == 7] [PortXmitData == 40176 (156.938KB)]
           GUID 0xa port 2: [PortRcvErrors == 7] [PortLocalPhysicalErrors == 7] [PortXmitData == 9 (36.000B)]
        Errors for 0xb "spine"
           GUID 0xb port ALL: [VL15Dropped == 4]
        Errors for "cn01 mlx5_0"
           GUID 0xc42a10300dcf8e2 port 1: [PortXmitWait == 4294967295] [PortXmitDisc
        """
            .replace("\n", "\r\n"));

    try (Dataset data = Dataset.open(folder)) {
      assertThat(events(data))
          .containsExactly(
              "17 leaf 2 PortRcvErrors 7",
              "17 spine VL15Dropped 4",
              "17 cn01 mlx5_0 1 PortXmitWait 4294967295 stuck");
      assertThat(data.list(String.class, "SELECT node || ' ' || type FROM events WHERE stuck"))
          .containsExactly("0x0c42a10300dcf8e2 congestion");
      assertThat(data.warnings()).singleElement().asString().contains("1 line", "line 7");
    }
  }

  @Test
  void readsASnapshotAsATerminalOrAWebPageLeftIt() {
    write(
        folder,
        "2025-06-17.txt",
        """
        # \033[01;31m\033[KPort\033[m\033[K\u00a0counters: Lid 12 port 1
        PortRcvErrors:...................\033[1m4\033[0m
        # \033[1mPort\033[0m counters: Lid 12 port 2
        PortRcvErrors:...................5
        """);

    assertThat(events(folder))
        .containsExactly("17 lid:12 1 PortRcvErrors 4", "17 lid:12 2 PortRcvErrors 5");
  }

  @Test
  void readsPerfqueryByLidOrByTheGuidInItsName() {
    String text =
        """
        # Port counters: Lid 12 port 1 (CapMask: 0x5300)
        PortSelect:......................1
        LocalLinkIntegrityErrors:........15
        PortRcvErrors:...................0
        # Port extended counters: Lid 12 port 2 (CapMask: 0x5300 CapMask2: 0x0000002)
        PortXmitData:....................36298026860928
        LocalLinkIntegrityErrors:........15
        """;
    write(folder, "2025-06-17/pq.txt", text);
    write(folder, "2025-06-17/pq_0xab.txt", text);

    assertThat(events(folder))
        .containsExactly(
            "17 0x00000000000000ab 1 LocalLinkIntegrityErrors 15 stuck",
            "17 0x00000000000000ab 2 LocalLinkIntegrityErrors 15",
            "17 lid:12 1 LocalLinkIntegrityErrors 15 stuck",
            "17 lid:12 2 LocalLinkIntegrityErrors 15");
  }

  @Test
  void readsBothFilesOfIbdiagnetAsOneSnapshot() {
    Path counters =
        write(
            folder,
            "2025-06-17/ibdiagnet2.pm",
            """
            -------------------------------------------------------
            Port=1 Lid=0x0001 GUID=0x0000000000000021 Device=4119 Port Name=cn01/mlx5_1/P1
            -------------------------------------------------------
            link_down_counter=0x00000005
            port_xmit_discard=0x0000000b
            port_xmit_wait=N/A
            port_xmit_data=0xffffffff
            """);
    write(
        folder,
        "2025-06-17/ibdiagnet2.db_csv",
        """
        START_NODES
        NodeDesc,NumPorts,NodeType,NodeGUID,PortGUID
        "leaf, left",40,2,0x10,0x10
        "cn01 mlx5_1",1,1,0x20,0x21
        END_NODES

        START_LINKS
        NodeGuid1,PortNum1,NodeGuid2,PortNum2
        0x10,7,0x20,1
        END_LINKS

        START_PM_INFO
        NodeGUID,PortGUID,PortNumber,LinkDownedCounter,SymbolErrorCounter,PortXmitDiscards,SymbolErrorCounterExt
        0x10,0x10,7,0,65535,0,70000
        0x20,0x21,1,5,0,11,0xfffffffffffffffe
        END_PM_INFO

        START_PHY_DB16
        NodeGuid,PortGuid,PortNum,field12,field13,field14,field15,field16,field17
        0x10,0x10,7,3,7,2,9,15,255
        0x20,0x21,1,3,7,15,255,15,255
        END_PHY_DB16
        """);

    assertThat(events(counters))
        .containsExactly(
            "17 cn01 mlx5_1 1 LinkDownedCounter 5", "17 cn01 mlx5_1 1 PortXmitDiscards 11");
    assertThat(events(folder))
        .containsExactly(
            "17 leaf, left 7 EffectiveBER 1 > cn01 mlx5_1 1",
            "17 leaf, left 7 SymbolErrorCounter 70000 > cn01 mlx5_1 1",
            "17 cn01 mlx5_1 1 LinkDownedCounter 5 > leaf, left 7",
            "17 cn01 mlx5_1 1 PortXmitDiscards 11 > leaf, left 7");
  }

  @Test
  void countsARateOnceThatTwoFilesOfIbdiagnetShow() throws IOException {
    Path dump =
        write(
            folder,
            "ibdiagnet2.net_dump_ext",
            """
            Ty : # : #IB : GUID : LID : Raw BER : Effective BER : Symbol BER : Node Desc
            SW : 1/7 : 7 : 0x10 : 3 (0x3) : 2e-7 : 1.5e-254 : 4e-10 : "MF0;leaf:MQM8700/U1"
            SW : 1/8 : 8 : 0x10 : 3 (0x3) : 2e-7 : N/A : 1e-14 : "MF0;leaf:MQM8700/U1"
            """);
    Files.setLastModifiedTime(dump, FileTime.from(Instant.parse("2025-06-17T14:00:00Z")));
    assertThat(events(folder)).containsExactly("17 MF0;leaf:MQM8700/U1 7 SymbolBER 1");

    Path database =
        write(
            folder,
            "ibdiagnet2.db_csv",
            """
            # This database file was automatically generated by IBDIAGNET

            START_PHY
            NodeGuid,PortGuid,PortNum,SymbolBER
            0x10,0x10,7,4.0e-10
            END_PHY
            """);
    Files.setLastModifiedTime(database, FileTime.from(Instant.parse("2025-06-17T14:03:00Z")));
    assertThat(events(folder)).singleElement().asString().endsWith(" 7 SymbolBER 1");
  }

  @Test
  void keepsTheWiringThatStillKnowsALostLink() {
    String first = "CA 4 1 0x21 4x EDR - SW 3 1 0x10 ( 'cn01' - 'leaf' )\n";
    write(folder, "after.txt", first);
    write(folder, "before.txt", first + "CA 5 1 0x31 4x EDR - SW 3 2 0x10 ( 'cn02' - 'leaf' )\n");

    try (Dataset data = Dataset.open(folder)) {
      assertThat(data.list(Integer.class, "SELECT peer_port FROM links")).containsOnly(1, 2);
    }
  }

  @Test
  void readsLdmsWithInterleavedHostsOverlappingFilesAndRowsOutOfOrder() {
    String header =
        "#Time,Time_usec,ProducerName,component_id,ib.symbol_error#mlx5_0.1,ib.symbol_error#mlx5_1.1,rx_bytes#lo\n";
    String shared = "1750169101.5,500000,cn01,1,103,40,9\n1750169101.5,500000,cn02,2,8,0,9\n";
    write(
        folder,
        "ib.1",
        header
            + "1750169100.5,500000,cn01,1,100,40,1\n1750169100.5,500000,cn02,2,8,0,1\n"
            + shared);
    write(
        folder,
        "ib.2",
        header + shared + "1750255502,0,cn01,1,103,42,9\n1750169102,0,cn01,1,103,42,9\n");

    assertThat(events(folder))
        .containsExactly(
            "17 cn01 1 SymbolErrorCounter#mlx5_0 3", "17 cn01 1 SymbolErrorCounter#mlx5_1 2");
  }

  @Test
  void tellsAResetFromANumberThatIsStillBeingWritten() {
    String text =
        """
        #Time;ProducerName;rx_errs#eth0
        1750169100;cn01;1,200
        1750169160;cn01;1 250.0
        1750255500;cn01;12""";

    assertThat(events(write(folder, "cut", text))).containsExactly("17 cn01 rx_errors#eth0 50");
    assertThat(events(write(folder, "whole", text + "\n")))
        .containsExactly("17 cn01 rx_errors#eth0 50", "18 cn01 rx_errors#eth0 12");
  }

  @Test
  void readsUfmTelemetry() {
    write(
        folder,
        "telemetry.csv",
        """
        timestamp,source_id,tag,Node_GUID,port_guid,Port_Number,Symbol_Errors,Link_Down_IB,Symbol_BER
        1750169100000000,0xa,,0xa,0xa,3,10,1,1.5e-254
        1750255500000000.0,0xa,,0xa,0xa,3.0,14.0,1.0,"3,0E-09"
        """);

    assertThat(events(folder))
        .containsExactly(
            "18 0x000000000000000a 3 SymbolBER 1", "18 0x000000000000000a 3 SymbolErrorCounter 4");
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void readsRealPerfqueryOutput() {
    Path real = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "errors/infiniband");

    assertThat(
            events(
                real.resolve("perfquery_0x7cfe9003009ce5b0.out"),
                real.resolve("perfquery-rcv-error_0x7cfe9003009ce5b0-2.out")))
        .map(event -> event.substring("25 ".length()))
        .containsExactly(
            "0x7cfe9003009ce5b0 1 PortXmitWait 22730501",
            "0x7cfe9003009ce5b0 2 PortXmitWait 36510964");
  }

  private static String taken(Path file, Instant at) {
    LogHints hints = new LogHints(ZoneId.of("Europe/Berlin"), null, at, List.of(), null);
    return Dates.iso(Taken.of(new InputFile(file), hints).timeNs());
  }
}
