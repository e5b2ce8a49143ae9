package weft.source.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.table.EventRow;

/** The lines are synthetic, in the wording of each program. */
class BuiltInTest {
  private static final String UNPLUGGED =
      "mlx5_core 0000:63:00.1: Port module event: module 1, Cable unplugged";

  @TempDir Path folder;

  private Logs read(String text) {
    return Logs.read(Logs.IN_2025, Logs.write(folder.resolve("log"), text));
  }

  private Logs opensm(String messages) {
    StringBuilder text = new StringBuilder();
    int micros = 100_000;
    for (String message : messages.lines().toList()) {
      text.append(
          message.startsWith(" ") ? "" : "Jun 17 17:21:28 " + micros++ + " [4E8006C0] 0x01 -> ");
      text.append(message).append("\r\n");
    }
    return read(text.toString());
  }

  @Test
  void countsATrapOnceInOldAndNewWording() {
    Logs logs =
        opensm(
            """
            log_trap_info: Received Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:1 TID:0x01
            log_trap_info: Received Generic Notice type:1 num:129 (Local Link integrity threshold reached) Producer:2 (Switch) from LID:9 Port 17 TID:0x02
            log_notice: Reporting Urgent Notice "Link state change" from switch LID 1, GUID 0x00000000000000a1
            log_notice: Reporting Urgent Notice "Local Link integrity threshold reached" from LID 9, GUID 0x00000000000000a9, port 17
            __osm_trap_rcv_process_request: Received Generic Notice type:0x01 num:128 Producer:2 from LID:0x000C TID:0x03
            osm_report_notice: Reporting Generic Notice type:1 num:128 from LID:0x000C GID:0xfe80000000000000,0x0002c90200400ac0
            trap_rcv_process_request: Received Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:5 TID:0x04
            osm_report_notice: Reporting Generic Notice type:1 num:128 (Link state change) from LID:5 GID:fe80::2:c903:4e:1a0
            log_trap_info: Received Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:1 TID:0x05
            log_trap_info: Received Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:77 TID:0x06
            log_notice: Reporting Urgent Notice "Link state change" from switch LID 8, GUID 0x00000000000000a8
            log_notice: Reporting Informational Notice "GID out of service", GID:fe80::10:3
            drop_mgr_remove_port: Removed port with GUID:0x0000000000100003 LID range [4, 4] of node:n01 HCA-1
            log_notice: Reporting Informational Notice "New mcast group created", MGID:ff12:601b:ffff::1
            SUBNET UP
            """);

    assertThat(logs.format()).isEqualTo("opensm");
    assertThat(logs.summaries())
        .containsExactly(
            "link-down 1 0x00000000000000a1",
            "link-error 1 0x00000000000000a9 17",
            "link-down 1 0x0002c90200400ac0",
            "link-down 1 0x0002c903004e01a0",
            "link-down 1 0x00000000000000a1",
            "link-down 1 lid:77",
            "link-down 1 0x00000000000000a8",
            "node-down 1 0x0000000000100003 n01 HCA-1");
    assertThat(logs.times()).contains("2025-06-17T17:21:28.100Z");
    assertThat(logs.warnings()).isEmpty();
  }

  @Test
  void readsThePerformanceManagersIncreasesAndJoinsContinuedLines() {
    Logs logs =
        opensm(
            """
            perfmgr_log_errors: ERR 5431: SymbolErrorCounter : 12 : node "leaf 1" (NodeGUID: 0xa1) : port 3 connected to "spine" (NodeGUID: 0xb1) : port 7
            perfmgr_log_errors: ERR 543D: XmitWait : 5000000000 : node "leaf 1" (NodeGUID: 0xa1) : port 4
            sm_mad_ctrl_send_err_cb: ERR 3113: MAD completed in error
                 m_key...........0x00000000deadbeef
            """);

    assertThat(logs.summaries())
        .containsExactly(
            "link-error 12 0x00000000000000a1 leaf 1 3 > spine 7",
            "congestion 5000000000 0x00000000000000a1 leaf 1 4",
            "other 1");
    assertThat(logs.events().get(2).text())
        .isEqualTo("ERR 3113: MAD completed in error m_key...........***");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "AttrMod 0x0, M_Key 0x00000000deadbeef|AttrMod 0x0, M_Key ***",
        "Bad P_Key:0x8001 on SL:0|Bad P_Key:*** on SL:0",
        "qkey=0x0b1b mlid=0xc000|qkey=*** mlid=0xc000",
        "SM_Key: 0x1 != SM_Key: 0x2|SM_Key: *** != SM_Key: ***",
        "Q_Key mismatch: query 0x1b group 0x2c|Q_Key mismatch: query *** group ***",
        "remote_qkey=17, the mkey is DEADBEEF|remote_qkey=***, the mkey is ***",
        "turkey 12 lost monkey01|turkey 12 lost monkey01",
        "Found mkey for guid 0xa1|Found mkey for guid 0xa1"
      })
  void masksKeysAndNothingElse(String text, String masked) {
    assertThat(Secrets.masked(text)).isEqualTo(masked);
  }

  @Test
  void masksKeysInEventsAndInTheLinesThatItShows() {
    Logs logs =
        opensm(
            """
            log_notice: Reporting Security Notice "Bad M_Key" from LID 3, GUID 0xa3, Method 0x1, M_Key 0x00000000deadbeef
            some_function: changed SM_Key 0xdeadbeef
            """);

    assertThat(logs.events())
        .singleElement()
        .extracting(EventRow::text)
        .asString()
        .endsWith("M_Key ***");
    assertThat(logs.warnings()).singleElement().asString().contains("SM_Key ***");
  }

  @Test
  void readsUfmEventsWithBothEnds() {
    Logs logs =
        read(
            """
            2025-06-18 17:47:26.839 [1] [329] WARNING Site [LAB] [Fabric_Topology] Link [Source 00000000000000a1_23  TO Dest: 00000000000000c7_1]: Link went down: (Switch:leaf1:1/12/1) 00000000000000a1:23 - (Computer:n07 (00000000000000c8)) 00000000000000c7:1, cable S/N: X
            2025-06-18 17:47:27.000 [2] [328] INFO Site [LAB] [Fabric_Topology] Link [Source a1_23  TO Dest: c7_1]: Link is up
            Jun 18 17:47:28 ufm eventlog[303]: WARNING - 2025-06-18 17:47:28.245 [3] [112] WARNING [Hardware] IBPort [default(34) / Switch: leaf1 / NA / 16] [dev_id: 00000000000000a1]: Link-Downed counter delta threshold exceeded. Threshold is 0, calculated delta is 3. Peer info: Computer: n08 HCA-1 / 1.
            2025-06-18 17:47:29.000 [4] [110] MINOR [Hardware] IBPort [default(34) / Switch: leaf1 / 5] [dev_id: a1]: Symbol-Error counter rate threshold exceeded. Threshold is 200, received value is 512. Peer info: default(2) / Switch: spine2 / NA / 9.
            2025-06-18 17:47:30.000 [5] [917] CRITICAL Site [LAB] [Hardware] IBPort [default(3) / Computer: n09 / HCA-10] [dev_id: c9]: Symbol BER Error on Port
            2025-06-18 17:47:31.000 [6] [134] WARNING Site [LAB] [Communication_Error] IBPort [default(3) / Switch: leaf2 / 1/17/1] [dev_id: a2]: congested
            2025-06-18 17:47:32.000 [7] [331] WARNING Site [LAB] [Fabric_Topology] Site [default(3) / NA / NA / NA]: Site configuration changes: 00000000000000c9 (n09) node is Down
            2025-06-18 17:47:33.000 [8] [604] INFO [Maintenance] Grid [Grid]: Fabric Analysis Report succeeded
            """);

    assertThat(logs.format()).isEqualTo("ufm");
    assertThat(logs.summaries())
        .containsExactly(
            "link-down 1 0x00000000000000a1 leaf1 23 > n07 1",
            "link-up 1 0x00000000000000a1 23 > 0x00000000000000c7 1",
            "link-down 3 0x00000000000000a1 leaf1 16 > n08 HCA-1 1",
            "link-error 1 0x00000000000000a1 leaf1 5 > spine2 9",
            "link-error 1 0x00000000000000c9 n09",
            "congestion 1 0x00000000000000a2 leaf2",
            "node-down 1 0x00000000000000c9 n09",
            "other 1");
    assertThat(logs.events())
        .extracting(EventRow::severity)
        .startsWith("warning", "info", "warning", "warning", "error");
    assertThat(logs.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Jun  7 17:21:28 n01 kernel:|n01",
        "Jun 07 17:21:28 n01 kernel: [  123.456789]|n01",
        "Jun  7 17:21:28 n01 kern.info kernel: [  123.456789] [ T123]|n01",
        "Jun  7 17:21:28 n01|n01",
        "<6>Jun  7 17:21:28.000000 n01 kernel:|n01",
        "2025-06-07T19:21:28.000000+02:00 n01 kernel:|n01",
        "2025-06-07T12:21:28-0500 n01 kernel:|n01",
        "2025-06-07 17:21:28 n01 kernel:|n01",
        "<6>1 2025-06-07T17:21:28Z n01 kernel - - - -|n01",
        "1749316888.000000 n01 kernel:|n01",
        "Sat 2025-06-07 17:21:28 UTC n01 kernel:|n01",
        "n01: Jun  7 17:21:28 n01 kernel:|n01",
        "n01: [Sat Jun  7 17:21:28 2025]|n01",
        "Jun  7 17:21:28 kernel:|",
        "[Sat Jun  7 17:21:28 2025]|",
        "kern  :info  : [Sat Jun  7 17:21:28 2025]|",
        "2025-06-07T17:21:28,000000+00:00|"
      })
  void readsAKernelLineBehindAnyUsualPrefix(String prefix, String host) {
    Logs logs = read(prefix + " " + UNPLUGGED + "\n");

    assertThat(logs.times()).containsExactly("2025-06-07T17:21:28Z");
    assertThat(logs.events().get(0).node()).isEqualTo(host);
    assertThat(logs.events().get(0).text()).isEqualTo(UNPLUGGED);
    assertThat(logs.warnings()).isEmpty();
  }

  @Test
  void readsEachDriverAndTellsChatterFromDamage() {
    Logs logs =
        read(
            """
            -- Logs begin at Sat 2025-06-07 00:00:00 UTC. --
            Jun  7 10:00:00 n1 kernel: hfi1 0000:21:00.0: hfi1_0: physical state changed to PHYS_OFFLINE (0x9), phy 0x90
            Jun  7 10:00:00 n1 kernel: hfi1 0000:21:00.0: hfi1_0: logical state changed to PORT_DOWN (0x1)
            Jun  7 10:00:01 n1 kernel: hfi1 0000:21:00.0: hfi1_0: logical state changed to PORT_INIT (0x2)
            Jun  7 10:00:02 n1 kernel: hfi1 0000:21:00.0: hfi1_0: logical state changed to PORT_ACTIVE (0x4)
            Jun  7 10:00:03 n2 sshd[17]: Accepted publickey for ann
            Jun  7 10:00:03 n2 sshd[1842]: Accepted publickey for ann
            Jun  7 10:00:04 n2 kernel: cxi_ss1 0000:c3:00.0: cxi3[hsn3] CXI_EVENT_LINK_DOWN
            Jun  7 10:00:05 n2 kernel: message repeated 4 times: [ cxi_core 0000:c3:00.0: cxi3[hsn3] CXI_EVENT_LINK_UP]
            Jun  7 10:00:06 n2 kernel: cxi_core 0000:c3:00.0: cxi2[hsn2]: C_EC_UNCOR_NS: C_IXE error: port_dfa_mismatch (37)
            n  7 10:0 torn
            \0\0\0Jun  7 10:00:07 n3 kernel: mlx5_core 0000:63:00.1 ib0: Link down
            Jun  7 10:00:08 ufm eventlog[303]: WARNING - 2025-06-07 10:00:08.000 [3] [122] WARNING [Hardware] IBPort [default(3) / Switch: leaf1 / NA / 16]: congested
            """);

    assertThat(logs.summaries())
        .containsExactly(
            "link-down 1 n1",
            "link-up 1 n1",
            "link-down 1 n2",
            "link-up 4 n2",
            "hardware 1 n2",
            "link-down 1 n3",
            "congestion 1 leaf1 16");
    assertThat(logs.warnings()).hasSize(2);
    assertThat(logs.warnings().get(0))
        .contains("skipped 1 of 13 lines", "line 11 \"n  7 10:0 torn\"");
    assertThat(logs.warnings().get(1))
        .startsWith("note: ")
        .contains("2 like line 6 \"sshd[17]: Accepted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void readsLinesAsATerminalOrAWebPageLeftThem(String lineEnd) {
    String coloured = "\033[32m[Sat Jun  7 17:21:28 2025] \033[0m" + UNPLUGGED;
    String pasted = "[Sat Jun \u00a07 17:21:28 2025]\u00a0" + UNPLUGGED;
    Logs logs = read(String.join(lineEnd, coloured, "", pasted, "torn", ""));

    assertThat(logs.events()).extracting(EventRow::text).containsExactly(UNPLUGGED, UNPLUGGED);
    assertThat(logs.warnings()).singleElement().asString().contains("1 of 4 lines", "line 4");
  }

  @Test
  void countsLanlLinesThatDifferOnlyInIdOnce() {
    Logs logs =
        read(
            """
            1 Interconnect-0N00 switch_module error 1116434136 1 Link error
            2 Interconnect-0N01 switch_module error 1116434137 1 Linkerror event interval expired
            3 node-97 node temperature 1116434138 1 ambient=31
            4 Interconnect-0N00 switch_module error 1116434136 1 Link error
            5 Interconnect-0N00 switch_module error 1116434139 1 Link ok""");

    assertThat(logs.summaries())
        .containsExactly(
            "link-error 1 Interconnect-0N00",
            "other 1 Interconnect-0N01",
            "link-up 1 Interconnect-0N00");
  }
}
