package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.cli.CounterTree.Sampling;

/**
 * From emulated files through the sampler to the command. The examples are HPE's, with its results.
 */
class CountersCommandTest {
  private static final String PACKETS = "parbs_tarb_pi_posted_pkts";
  private static final String BLOCKED = "parbs_tarb_pi_posted_blocked_cnt";
  private static final String PER_PACKET = "pcie_blocked_cycles_per_packet";
  private static final long START_S = 1_700_000_000;
  private static final long START_VALUE = 987_654_321_000L;

  @TempDir Path folder;
  private CounterTree tree;

  @BeforeEach
  void makeTree() throws IOException {
    tree = new CounterTree(folder);
  }

  @Test
  void givesTheExampleOfAHostThatBlocksWrites() throws IOException {
    increase(23, Map.of(PACKETS, 849_043_697L, BLOCKED, 3_091_900_764L));
    assertThat(number(PER_PACKET, "mean_rate")).isCloseTo(3.64, within(0.005));
    assertThat(number("pcie_blocked_share", "mean_rate")).isCloseTo(0.13, within(0.005));
    assertThat(number(PACKETS, "mean_rate") * 512).isCloseTo(19e9, within(0.5e9));
    assertThat(number(PACKETS, "total")).isEqualTo(849_043_697);
  }

  @Test
  void givesTheExampleOfAPausedSender() throws IOException {
    increase(332, Map.of("hni_tx_paused_1", 44_603_105_200L));
    assertThat(number("tx_pause_share_1", "total")).isCloseTo(0.134, within(0.0005));
  }

  @Test
  void givesTheExampleOfMeanAndPeakPauseRates() throws IOException {
    tree.putCxi("hni_rx_paused_1", 0, "10.0");
    try (Sampling sampling = tree.start()) {
      tree.putCxi("hni_rx_paused_1", 814_439_435, "11.0");
      sampling.sample();
      tree.putCxi("hni_rx_paused_1", 4 * 332_021_725L, "14.0");
    }
    assertThat(number("rx_pause_share_1", "mean_rate")).isCloseTo(0.33, within(0.005));
    assertThat(number("rx_pause_share_1", "peak_rate")).isCloseTo(0.81, within(0.005));
  }

  @Test
  void givesTheExampleOfLostBandwidth() throws IOException {
    increase(1, Map.of(PACKETS, 2_890_738L, BLOCKED, 21_857_095L));
    assertThat(number(PER_PACKET, "total")).isCloseTo(7.56, within(0.005));
    assertThat(table()).contains("2.2% over the run", "cost about 32% of PCIe bandwidth");
  }

  @Test
  void givesTheExampleOfAHealthyHost() throws IOException {
    increase(200, Map.of(PACKETS, 3_289_611_136L, BLOCKED, 1_071_480_617L));
    assertThat(number(PER_PACKET, "total")).isCloseTo(0.33, within(0.005));
    assertThat(table()).doesNotContain("threshold");
  }

  @Test
  void takesTheClockRateFromTheAdaptersVersion() throws IOException {
    tree.put("sys/class/cxi/cxi0/device/properties/cassini_version", "2.0");
    increase(10, Map.of("hni_tx_paused_0", 2_200_000_000L));
    assertThat(number("tx_pause_share_0", "total")).isCloseTo(0.2, within(1e-12));
  }

  @Test
  void showsSignalsFirstAndKeepsIdleRowsForCsv() throws IOException {
    increase(2, Map.of("hni_sts_tx_ok_octets", 5_000_000_000L, "pct_no_mst_nacks", 0L));
    assertThat(table())
        .containsSubsequence("tx_throughput", "2.5 GB/s", "hni_sts_tx_ok_octets", "1 row did not")
        .doesNotContain("pct_no_mst_nacks");
    assertThat(table("--all", "--explain")).contains("pct_no_mst_nacks", "Bytes sent on the wire");
    assertThat(table("--signals")).doesNotContain("hni_sts_tx_ok_octets");
    assertThat(table("--format=csv"))
        .startsWith("host,device,name,unit,last,total,mean_rate,peak_rate")
        .contains("n1,cxi0,pct_no_mst_nacks,packets,987654321000,0,0,0");
  }

  @Test
  void callsAStuckCounterSaturated() throws IOException {
    tree.put("sys/class/infiniband/mlx4_0/ports/1/counters/port_xmit_wait", 4_294_967_295L);
    tree.sample();
    assertThat(table()).containsPattern("port_xmit_wait .* saturated");
    Outcome csv = Commands.weft("counters", tree.run(), "--format=csv");
    assertThat(csv.out()).contains("port_xmit_wait,ticks,4294967295,,,");
    assertThat(csv.err()).contains("saturated", "port_xmit_wait");
  }

  private void increase(int seconds, Map<String, Long> increases) throws IOException {
    for (String name : increases.keySet()) {
      tree.putCxi(name, START_VALUE, START_S + ".012345678");
    }
    try (Sampling sampling = tree.start()) {
      for (Map.Entry<String, Long> each : increases.entrySet()) {
        tree.putCxi(each.getKey(), START_VALUE + each.getValue(), START_S + seconds + ".012345678");
      }
      sampling.sample();
    }
  }

  private double number(String name, String column) {
    return Double.parseDouble(tree.summary().get("cxi0 " + name).get(column));
  }

  private String table(String... options) {
    return Commands.weft("counters", tree.run(), List.of(options)).succeeded().out();
  }
}
