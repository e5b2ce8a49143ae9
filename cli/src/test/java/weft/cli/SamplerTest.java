package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.cli.CounterTree.Log;
import weft.cli.CounterTree.Sampling;
import weft.table.CounterRow;

class SamplerTest {
  private static final String PORT = "sys/class/infiniband/mlx5_0/ports/1/";
  private static final String SENT = PORT + "counters/port_xmit_data";

  @TempDir Path folder;
  private CounterTree tree;

  @BeforeEach
  void makeTree() throws IOException {
    tree = new CounterTree(folder);
  }

  @Test
  void followsFilesRewrittenInPlaceAndByRename() throws Exception {
    tree.put(SENT, 1);
    try (Sampling sampling = tree.start()) {
      // Old enough for the sampler to trust the folder's time, and keep the descriptor.
      Thread.sleep(50);
      sampling.sample();
      tree.put(SENT, 22);
      sampling.sample();
      tree.replace(SENT, 333);
      sampling.sample();
      tree.replace(SENT, "18446744073709551615");
    }
    assertThat(tree.log().values("port_xmit_data")).containsExactly(1L, 1L, 22L, 333L, -1L);
    assertThat(tree.log().warnings()).isEmpty();
  }

  @Test
  void keepsTheDriversStampsAndSkipsAnUnchangedOne() throws IOException {
    long second = Instant.now().getEpochSecond();
    tree.putCxi("pct_eth_packets", 5, second + ".5");
    try (Sampling sampling = tree.start("--counters=all")) {
      sampling.sample();
      tree.putCxi("pct_eth_packets", 9, second + ".600000007");
    }
    assertThat(tree.log().of("pct_eth_packets"))
        .extracting(row -> row.timeNs() - second * 1_000_000_000L)
        .containsExactly(500_000_000L, 600_000_007L);
  }

  @Test
  void shiftsStampsOfAnotherClockAndKeepsTheirDifferences() throws IOException {
    long beforeNs = System.currentTimeMillis() * 1_000_000;
    tree.putCxi("hni_tx_paused_0", 0, "100.0");
    try (Sampling sampling = tree.start()) {
      tree.putCxi("hni_tx_paused_0", 9, "123.25");
      sampling.sample();
    }
    List<CounterRow> rows = tree.log().of("hni_tx_paused_0");
    assertThat(rows.get(0).timeNs()).isBetween(beforeNs, System.currentTimeMillis() * 1_000_001);
    assertThat(rows.get(1).timeNs() - rows.get(0).timeNs()).isEqualTo(23_250_000_000L);
  }

  @Test
  void warnsOnceOfAllThatCannotBeReadAndGoesOn() throws IOException {
    tree.put(SENT, 1);
    tree.put(PORT + "counters/port_rcv_data", "N/A (no PMA)");
    tree.put(PORT + "counters/symbol_error", "12x");
    tree.putCxi("hni_sts_tx_ok_octets", 1, "1.0");
    Log log = tree.sample();
    assertThat(log.values("port_xmit_data")).hasSize(2);
    assertThat(log.warnings())
        .singleElement()
        .asString()
        .contains("port_rcv_data of mlx5_0:1 (the driver says N/A)", "symbol_error")
        .contains("hni_sts_rx_ok_octets", "of cxi0 (missing)")
        .doesNotContain("n1");
  }

  @Test
  void isSilentAboutAbsentHardware() throws IOException {
    assertThat(tree.sample()).isEqualTo(new Log(List.of(), List.of()));
  }

  @Test
  void readsAListAsPeopleWriteIt() throws IOException {
    for (String name : List.of("pct_a", "pct_b", "pct_c", "hni_x_0", "hni_x_1", "ALL-in-binary")) {
      tree.putCxi(name, 1, "1.0");
    }
    tree.put("run/cxi/cxi0/nacks", -5);
    tree.put("sys/class/infiniband/hfi1_0/hw_counters/SwLinkUp,32", 1);
    Path list =
        Files.writeString(
            folder.resolve("list"),
            "\uFEFF# mine, é\r\n\r\n PCT_A, \"pct_b\"; # pct_c\r\nRH:nacks\thni_x_*\nswlinkup,32\ntypo");
    Commands.weft("doctor", "--counters", list, "--counter-root", tree.root).succeeded();
    Log log = tree.sample("--counters=" + list);
    assertThat(log.names())
        .containsExactlyInAnyOrder(
            "cxi0 pct_a",
            "cxi0 pct_b",
            "cxi0 hni_x_0",
            "cxi0 hni_x_1",
            "cxi0 rh:nacks",
            "hfi1_0 SwLinkUp,32");
    assertThat(log.values("rh:nacks")).containsOnly(-5L);
    assertThat(log.warnings()).singleElement().asString().contains("typo (on no device)");
  }

  @Test
  void eachSetHoldsTheSmallerOnes() throws IOException {
    tree.put(SENT, 1);
    tree.put(PORT + "counters/link_downed", 1);
    tree.put(PORT + "hw_counters/rx_dct_connect", 1);
    tree.put(PORT + "hw_counters/lifespan", 10);
    assertThat(tree.sample("--counters=minimal").names()).hasSize(1);
    assertThat(tree.sample("--counters=Default").names()).hasSize(2);
    assertThat(tree.sample("--counters=all").names()).hasSize(3);
  }

  @Test
  void leavesOutPortsThatAreDownAndTheUnusedFilesOfEfa() throws IOException {
    tree.put(SENT, 1);
    tree.put(PORT + "state", "1: DOWN");
    String efa = "sys/class/infiniband/rdmap0s6/ports/1/";
    tree.put(efa + "counters/port_xmit_data", 0);
    tree.put(efa + "hw_counters/rdma_read_bytes", 0);
    tree.put(efa + "hw_counters/tx_bytes", 100);
    try (Sampling sampling = tree.start()) {
      tree.put(efa + "hw_counters/tx_bytes", 170);
      sampling.sample();
    }
    assertThat(tree.log().of("port_xmit_data")).isEmpty();
    assertThat(tree.summary().get("rdmap0s6:1 tx_throughput")).containsEntry("total", "70");
  }

  @Test
  void readsInterfacesTcpAndCpuPressure() throws IOException {
    tree.put("sys/class/net/eth0/statistics/tx_bytes", 7);
    tree.put("proc/net/dev", "Inter-|\n face |\n  ib0:11 2 0 0 0 0 0 0 13 4 0 0 0 0 0 0");
    tree.put("proc/net/snmp", "Tcp: MaxConn OutSegs RetransSegs\nTcp: -1 100 1");
    tree.put("proc/pressure/cpu", "some avg10=0.00 total=500\nfull avg10=0.00 total=9");
    try (Sampling sampling = tree.start()) {
      tree.put("proc/net/snmp", "Tcp: MaxConn OutSegs RetransSegs\nTcp: -1 300 11");
      tree.put("proc/pressure/cpu", "some avg10=0.00 total=2500\nfull avg10=0.00 total=9");
      sampling.sample();
    }
    var rows = tree.summary();
    assertThat(rows.get("eth0 tx_bytes")).containsEntry("last", "7");
    assertThat(rows.get("ib0 rx_bytes")).containsEntry("last", "11");
    assertThat(rows.get("ib0 tx_bytes")).containsEntry("last", "13");
    assertThat(rows.get("tcp tcp_retransmit_share")).containsEntry("total", "0.05");
    assertThat(rows.get("cpu pressure_some")).containsEntry("total", "0.002");
    assertThat(rows).containsKey("cpu cpu_pressure_share").doesNotContainKey("tcp tcp_rtt");
  }

  @Test
  void measuresTheRoundTripOfALiveConnection() throws IOException {
    CounterTree live = new CounterTree(folder, Path.of("/"));
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (Sampling sampling = live.start();
        ServerSocket server = new ServerSocket(0, 1, loopback);
        Socket client = new Socket(loopback, server.getLocalPort());
        Socket accepted = server.accept()) {
      client.getOutputStream().write(new byte[1000]);
      assertThat(accepted.getInputStream().readNBytes(1000)).hasSize(1000);
      sampling.sample();
    }
    assertThat(live.log().values("rtt_mean")).isNotEmpty().allMatch(us -> us > 0);
    assertThat(Long.parseLong(live.summary().get("lo tx_bytes").get("total"))).isGreaterThan(1000);
  }

  @Test
  void countsALustreOperationFromZeroWhenItsRowAppears() throws IOException {
    String stats = "sys/kernel/debug/lustre/llite/my-fs-ffff01/stats";
    tree.put(stats, "snapshot_time 1.5 secs.nsecs\nwrite_bytes 2 samples [bytes] 1 9 10 82");
    try (Sampling sampling = tree.start()) {
      tree.put(
          stats,
          """
          snapshot_time 2.5 secs.nsecs
          read_bytes 1 samples [bytes] 64 64 64
          write_bytes 3 samples [bytes] 1 90 100 99999999999999999999999
          open 4 samples [usecs] 1 900 1500 7""");
      sampling.sample();
    }
    var rows = tree.summary();
    assertThat(rows.get("lustre:my-fs lustre_read_throughput")).containsEntry("total", "64");
    assertThat(rows.get("lustre:my-fs write_bytes")).containsEntry("total", "90");
    assertThat(rows.get("lustre:my-fs open")).containsEntry("total", "4");
    assertThat(rows.get("lustre:my-fs open_time")).containsEntry("total", "0.0015");
  }

  @Test
  void sumsLustreTargetsWhenTheMountsStatisticsAreClosed() throws IOException {
    tree.put("sys/fs/lustre/llite/fs-ffff01/uuid", "x");
    tree.put(
        "proc/fs/lustre/osc/fs-OST0000-osc-ffff01/stats", "write_bytes 1 samples [bytes] 5 5 5");
    tree.put(
        "proc/fs/lustre/osc/fs-OST0001-osc-ffff01/stats", "write_bytes 1 samples [bytes] 7 7 7");
    tree.put(
        "proc/fs/lustre/osc/fs-OST0001-osc-ffff02/stats", "write_bytes 1 samples [bytes] 9 9 9");
    Log log = tree.sample();
    assertThat(log.values("osc:write_bytes")).containsExactly(12L, 12L);
    assertThat(log.warnings()).singleElement().asString().contains("debugfs");
  }

  @Test
  void keepsWhatItSampledWhenKilled() throws Exception {
    tree.put(SENT, 1);
    Process process = tree.start("--period-ms=1").process();
    long firstFrame = Files.size(tree.file);
    while (Files.size(tree.file) == firstFrame && process.isAlive()) {
      Thread.sleep(20);
    }
    process.destroyForcibly().waitFor();
    assertThat(tree.log().of("port_xmit_data"))
        .hasSizeGreaterThan(2)
        .extracting(CounterRow::timeNs)
        .isSorted();
  }

  @Test
  void readsOnPastATailCutOffAtAnyByte() throws IOException {
    tree.put(SENT, 1);
    int firstFrame;
    try (Sampling sampling = tree.start()) {
      firstFrame = (int) Files.size(tree.file);
      assertThat(sampling.process().isAlive()).isTrue();
    }
    byte[] earlier = Files.readAllBytes(tree.file);
    Files.delete(tree.file);
    tree.put(SENT, 2);
    tree.sample();
    byte[] later = Files.readAllBytes(tree.file);
    for (int cut = firstFrame + 1; cut < earlier.length; cut++) {
      byte[] both = Arrays.copyOf(earlier, cut + later.length);
      System.arraycopy(later, 0, both, cut, later.length);
      Files.write(tree.file, both);
      Log log = tree.log();
      assertThat(log.values("port_xmit_data")).containsExactly(1L, 2L, 2L);
      assertThat(log.warnings())
          .containsExactly(
              "n1.counters is cut off or damaged; skipped " + (cut - firstFrame) + " bytes");
    }
  }
}
