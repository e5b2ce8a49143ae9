package weft.diagnose.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.diagnose.network.SyntheticJob.MS;
import static weft.diagnose.network.SyntheticJob.US;

import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.table.CounterRow;
import weft.table.FlowRow;

class CongestionTest {
  private static final long MIB = 1 << 20;
  private static final long SLOW_FROM_NS = 2000 * MS;
  private static final long SLOW_UNTIL_NS = 5000 * MS;
  private static final double LOST_NS = 1500e6;

  @TempDir Path folder;

  /** Steps of 20 ms, of which 75 in the middle take 20 ms more. */
  private static SyntheticJob slowForAStretch(int hosts, int perHost) {
    return new SyntheticJob(hosts, perHost)
        .ring(275, 15 * MS, MIB, (step, dst) -> step >= 100 && step < 175 ? 25 * MS : 5 * MS);
  }

  private static SyntheticJob steady(long bytes, long ns) {
    return new SyntheticJob(2, 1).ring(50, 10 * MS, bytes, (step, dst) -> ns);
  }

  @Test
  void measuresASlowStretchAndSaysThatNoCounterConfirmsIt() {
    Finding finding = slowForAStretch(2, 1).diagnose(folder).only(Cause.NETWORK_CONGESTION);

    assertThat(finding.lostNs()).isCloseTo(LOST_NS, withinPercentage(3));
    assertThat(finding.range().startNs()).isCloseTo(SLOW_FROM_NS, withinPercentage(10));
    assertThat(finding.range().endNs()).isCloseTo(SLOW_UNTIL_NS, withinPercentage(5));
    assertThat(finding.confidence()).isEqualTo(Confidence.LOW);
    assertThat(finding.advice()).contains("Record again");
  }

  @Test
  void countsTheStretchFromTheJobsStartBesideAnEarlierRun() {
    Finding finding =
        slowForAStretch(2, 1)
            .diagnoseBeside(folder, new CounterRow("other", "eth0", "tx_bytes", -60_000 * MS, 0))
            .only(Cause.NETWORK_CONGESTION);

    assertThat(finding.evidence()).containsPattern("From [12](\\.\\d+)? s to [45](\\.\\d+)? s,");
  }

  @Test
  void takesNeitherScatterNorOneLongStallForCongestion() {
    Random random = new Random(7);
    SyntheticJob job =
        new SyntheticJob(4, 1)
            .ring(
                100,
                5 * MS,
                MIB,
                (step, dst) -> step == 0 ? 300 * MS : (4 + random.nextInt(4)) * MS);

    assertThat(job.diagnose(folder).findings()).isEmpty();
  }

  @Test
  void blamesTheNetworkWithinOneHostOnlyIfItsAdapterWasPaused() {
    SyntheticJob job = slowForAStretch(1, 2);
    assertThat(job.diagnose(folder.resolve("bare")).findings()).isEmpty();

    job.counter("n0", "cxi0", "hni_tx_paused_1", 0.8e9, SLOW_FROM_NS, SLOW_UNTIL_NS);
    Finding finding = job.diagnose(folder).only(Cause.NETWORK_CONGESTION);

    assertThat(finding.lostNs()).isCloseTo(LOST_NS, withinPercentage(3));
    assertThat(finding.evidence()).contains("The switch paused n0 cxi0");
  }

  @Test
  void namesTheWriterAndARateBelowWhatItGot() {
    Finding finding =
        slowForAStretch(2, 1)
            .files("n12", "write", 200e6, SLOW_FROM_NS, SLOW_UNTIL_NS)
            .counter("n12", "eth0", "tx_bytes", 210e6, SLOW_FROM_NS, SLOW_UNTIL_NS)
            .diagnose(folder)
            .only(Cause.IO_INTERFERENCE);

    assertThat(finding.hosts()).containsExactly("n12");
    assertThat(finding.lostNs()).isCloseTo(LOST_NS, withinPercentage(3));
    assertThat(finding.confidence()).isEqualTo(Confidence.HIGH);
    // 85% of 200 MB/s, less the 26 MB/s more that the job sends at twice its speed.
    assertThat(finding.advice())
        .containsPattern("weft throttle --rate 1[34]0MB/s")
        .contains("weft advise");
  }

  @Test
  void sparesWritersThatStayOffTheWireOrWriteAllTheTime() {
    SyntheticJob job = slowForAStretch(2, 1);
    job.files("local", "write", 200e6, SLOW_FROM_NS, SLOW_UNTIL_NS)
        .counter("local", "eth0", "tx_bytes", 1e3)
        .files("always", "write", 200e6, 0, job.endNs());

    job.diagnose(folder).only(Cause.NETWORK_CONGESTION);
  }

  @Test
  void findsAnUnrecordedReaderByLustresCounters() {
    Finding finding =
        slowForAStretch(2, 1)
            .counter("n1", "lustre:scratch", "read_bytes", 1e9, SLOW_FROM_NS, SLOW_UNTIL_NS)
            .diagnose(folder)
            .only(Cause.IO_INTERFERENCE);

    assertThat(finding.evidence()).contains("host n1 read from storage", "not recorded");
  }

  @Test
  void findsTheStretchInProfileModeIfRoundTripsRose() {
    Finding finding =
        slowForAStretch(2, 1)
            .gauge(
                "n0",
                "tcp",
                "rtt_mean",
                ns -> ns > SLOW_FROM_NS && ns < SLOW_UNTIL_NS ? 20_000 : 90)
            .inProfileMode()
            .diagnose(folder)
            .only(Cause.NETWORK_CONGESTION);

    assertThat(finding.lostNs()).isCloseTo(LOST_NS, withinPercentage(3));
    assertThat(finding.evidence()).contains("took 20 ms, against 90 us");
  }

  @Test
  void needsABaselineForARunThatIsEvenlySlow() {
    SyntheticJob job = steady(MIB, 8 * MS);
    assertThat(job.diagnose(folder.resolve("alone")).findings()).isEmpty();

    Finding finding = job.diagnose(folder, steady(MIB, 2 * MS)).only(Cause.NETWORK_CONGESTION);

    assertThat(finding.lostNs()).isCloseTo(50 * 6e6, withinPercentage(1));
  }

  @Test
  void doesNotCallTotalsHealthyThatAreMostlyTransfers() {
    assertThat(steady(MIB, 10 * MS).inProfileMode().diagnose(folder).gaps())
        .anyMatch(gap -> gap.startsWith("50.0% of the time went to transfers"));
  }

  @Test
  void takesTheWritersRateForTheLinksWhereTheFabricIsUnknown() {
    // A megabyte needs 10 ms at 100 MB/s.
    SyntheticJob job = steady(1_000_000, 40 * MS);
    job.files("n12", "write", 100e6, 0, job.endNs())
        .counter("n12", "eth0", "tx_bytes", 100e6)
        .gauge("n0", "tcp", "rtt_mean", ns -> 15_000);

    Finding finding = job.diagnose(folder).only(Cause.IO_INTERFERENCE);

    assertThat(finding.lostNs()).isCloseTo(50 * 30e6, withinPercentage(1));
  }

  @Test
  void seesAStandingQueueInSmallMessages() {
    SyntheticJob job = steady(64, 10 * MS);
    Finding finding =
        job.files("n12", "write", 20e6, 0, job.endNs())
            .diagnose(folder)
            .only(Cause.IO_INTERFERENCE);

    assertThat(finding.lostNs()).isCloseTo(50 * 10e6, withinPercentage(3));
    assertThat(finding.advice()).contains("Nothing shows that these files lie across the network");
  }

  @Test
  void comparesWithTheLinkRateWherePortsWaited() {
    // A megabyte needs 1 ms at 8 Gb/s.
    Finding finding =
        steady(1_000_000, 5 * MS)
            .cabled(8_000_000_000L)
            .counter("n0", "mlx5_0:1", "port_xmit_wait", 2e8)
            .diagnose(folder)
            .only(Cause.NETWORK_CONGESTION);

    assertThat(finding.lostNs()).isCloseTo(50 * 4e6, withinPercentage(1));
  }

  @Test
  void givesPausesAsAnUpperBoundWhereThereAreOnlyCounters() {
    SyntheticJob job = steady(MIB, 10 * MS).counter("n0", "cxi0", "hni_tx_paused_1", 0.3e9);

    Finding finding = job.diagnoseCounters(folder).only(Cause.NETWORK_CONGESTION);

    assertThat(finding.lostNs()).isCloseTo(0.3 * job.endNs(), withinPercentage(1));
    assertThat(finding.evidence()).startsWith("Up to 30%");
    assertThat(finding.confidence()).isEqualTo(Confidence.LOW);
  }

  @Test
  void onlyNotesPausesThatAJobHardlyFelt() {
    var verdict =
        steady(MIB, 100 * US).counter("n0", "cxi0", "hni_tx_paused_1", 0.3e9).diagnose(folder);

    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.notes()).anyMatch(note -> note.contains("cost the job's transfers little"));
  }

  @Test
  void doesNotCallWaitingPortsOrMarkedPacketsHealthy() {
    var verdict =
        steady(MIB, MS)
            .counter("n0", "mlx5_0:1", "port_xmit_wait", 2e8)
            .with(
                new FlowRow(
                    0, 1, 7L, "rocev2", 0, MS, 1000, MIB, MIB, 0, 0, 0, 250, 0, "RC", null, null,
                    0))
            .diagnoseCounters(folder);

    assertThat(verdict.gaps())
        .anyMatch(gap -> gap.contains("200M ticks a second"))
        .anyMatch(gap -> gap.startsWith("25.0% of the captured packets were marked"));
  }
}
