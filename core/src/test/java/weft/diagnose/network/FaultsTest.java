package weft.diagnose.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.diagnose.network.SyntheticJob.MS;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.table.EventRow;

/** Links, hosts and adapters that slow a job from its start to its end. */
class FaultsTest {
  private static final long BYTES = 1_000_000;
  private static final int STEPS = 50;
  private static final double LOST_NS = STEPS * 4e6;

  @TempDir Path folder;

  private static SyntheticJob sound() {
    return new SyntheticJob(4, 1).ring(STEPS, 5 * MS, BYTES, (step, dst) -> MS);
  }

  /** Messages to n2 take 4 ms more, and all wait for them. */
  private static SyntheticJob slowToOneHost() {
    return new SyntheticJob(4, 1).ring(STEPS, 5 * MS, BYTES, (step, dst) -> dst == 2 ? 5 * MS : MS);
  }

  private static EventRow errors(String node, int port) {
    return new EventRow(
        100 * MS, node, port, "link-error", null, 40, null, null, null, null, null, false);
  }

  @Test
  void pricesABadCableByTheOtherPaths() {
    Finding finding =
        slowToOneHost()
            .counter("n2", "mlx5_0:1", "symbol_error", 200)
            .diagnose(folder)
            .only(Cause.BAD_LINK);

    assertThat(finding.hosts()).containsExactly("n2");
    assertThat(finding.lostNs()).isCloseTo(LOST_NS, withinPercentage(5));
    assertThat(finding.evidence()).contains("100 link errors on n2 mlx5_0:1");
  }

  @Test
  void theHostsToLeaveOutAreOneWordInAShell() {
    SyntheticJob job =
        sound().counter("n1", "eth0", "rx_errors", 200).counter("n2;id", "eth0", "rx_errors", 200);

    assertThat(job.diagnoseCounters(folder).only(Cause.BAD_LINK).advice())
        .contains("--exclude='n1,n2;id'");
  }

  @Test
  void tellsOfABadCableInCountersAloneWithoutInventingACost() {
    Finding finding =
        sound()
            .counter("n1", "eth0", "rx_errors", 200)
            .diagnoseCounters(folder)
            .only(Cause.BAD_LINK);

    assertThat(finding.lostNs()).isZero();
    assertThat(finding.evidence()).contains("What it cost is unknown");
  }

  @Test
  void ignoresOldErrorsAndThoseOffTheJobsPaths() {
    SyntheticJob job =
        sound()
            .cabled(8_000_000_000L)
            .gauge("n0", "mlx5_0:1", "symbol_error", ns -> 900)
            .counter("n1", "cxi0", "hni_pcs_corrected_cw", 1e5)
            .with(errors("a4", 1), errors("leaf2", 30));

    var verdict = job.diagnose(folder);

    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.notes()).noneMatch(note -> note.contains("link error"));
  }

  @Test
  void addsUpBothEndsOfACableBetweenSwitches() {
    Finding finding =
        slowToOneHost()
            .cabled(8_000_000_000L)
            .with(errors("leaf0", 30), errors("spine", 1))
            .diagnose(folder)
            .only(Cause.BAD_LINK);

    assertThat(finding.hosts()).isEmpty();
    assertThat(finding.evidence())
        .contains("80 link errors on the cable from leaf0 port 30 to spine port 1");
  }

  @Test
  void blamesAPausingHostAndNotTheSendersThatItPaused() {
    Finding finding =
        slowToOneHost()
            .counter("n2", "cxi0", "hni_rx_paused_1", 0.4e9)
            .counter("n1", "cxi0", "hni_tx_paused_1", 0.4e9)
            .diagnose(folder)
            .only(Cause.HOST_BACKPRESSURE);

    assertThat(finding.ranks()).containsExactly(2);
    assertThat(finding.lostNs()).isCloseTo(LOST_NS, withinPercentage(2));
  }

  @Test
  void findsASlowInfiniBandHostAtItsSwitchPort() {
    Finding finding =
        slowToOneHost()
            .cabled(8_000_000_000L)
            .counter("leaf0", "3", "port_xmit_wait", 1e8)
            .counter("leaf0", "1", "port_xmit_wait", 3e6)
            .counter("leaf1", "2", "port_xmit_wait", 3e6)
            .counter("leaf1", "4", "port_xmit_wait", 3e6)
            .diagnose(folder)
            .only(Cause.HOST_BACKPRESSURE);

    assertThat(finding.hosts()).containsExactly("n2");
    assertThat(finding.confidence()).isEqualTo(Confidence.MEDIUM);
  }

  @Test
  void suspectsASlowReceiverFromTheTimesAlone() {
    Finding finding = slowToOneHost().diagnose(folder).only(Cause.HOST_BACKPRESSURE);

    assertThat(finding.hosts()).containsExactly("n2");
    assertThat(finding.confidence()).isEqualTo(Confidence.LOW);
  }

  private static SyntheticJob twoAdapters(double firstRate, double secondRate) {
    SyntheticJob job = new SyntheticJob(2, 2).ring(STEPS, 2 * MS, BYTES, (step, dst) -> 2 * MS);
    for (String host : List.of("n0", "n1")) {
      job.counter(host, "cxi0", "hni_sts_tx_ok_octets", firstRate)
          .counter(host, "cxi1", "hni_sts_tx_ok_octets", secondRate)
          .counter(host, "eth0", "tx_bytes", 1e6)
          .counter(host, "eth1", "tx_bytes", 0);
    }
    return job;
  }

  @Test
  void expectsASecondAdapterToHalveTheTransfers() {
    Finding finding = twoAdapters(500e6, 0).diagnose(folder).only(Cause.NIC_IMBALANCE);

    assertThat(finding.hosts()).containsExactly("n0", "n1");
    assertThat(finding.lostNs()).isCloseTo(STEPS * 1e6, withinPercentage(2));
  }

  @Test
  void acceptsUnevenAdaptersThatBothWork() {
    assertThat(twoAdapters(350e6, 150e6).diagnose(folder).findings()).isEmpty();
  }
}
