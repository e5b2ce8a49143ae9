package weft.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CounterRow;

class CounterSummaryTest {
  private static final long SECOND = 1_000_000_000L;
  private static final long FULL_32 = 0xFFFF_FFFFL;

  private record Point(long startNs, long endNs, double value) {}

  @TempDir Path folder;
  private final List<CounterRow> rows = new ArrayList<>();

  @Test
  void givesTheIncreaseAndRatesOfWordsInBytes() {
    everySecond("mlx5_0:1", "port_xmit_data", 100, 110, 150, 160);
    CounterSummary summary = summarize();
    for (String name : List.of("port_xmit_data", "tx_throughput")) {
      SeriesSummary row = row(summary, name);
      assertThat(row.last()).isEqualByComparingTo("640");
      assertThat(row.total()).isEqualByComparingTo("240");
      assertThat(row.mean()).isEqualTo(80);
      assertThat(row.peak()).isEqualTo(160);
    }
  }

  @Test
  void tellsWrapsFromResets() {
    everySecond("cxi0", "hni_sts_tx_ok_octets", (1L << 56) - 10, 5);
    everySecond("cxi0", "hni_sts_rx_ok_octets", 1000, 1500, 20, 50);
    everySecond("cxi0", "rh:nacks", Integer.MAX_VALUE - 1, Integer.MIN_VALUE + 1, -2, 3);
    everySecond("mlx5_0:1", "out_of_buffer", FULL_32 - 1, 2);
    everySecond("eth0", "tx_bytes", Long.MAX_VALUE, Long.MIN_VALUE + 6);
    CounterSummary summary = summarize();
    assertThat(row(summary, "hni_sts_tx_ok_octets").total()).isEqualByComparingTo("15");
    assertThat(row(summary, "hni_sts_rx_ok_octets").total()).isEqualByComparingTo("550");
    assertThat(row(summary, "rh:nacks").total()).isEqualByComparingTo("2147483653");
    assertThat(row(summary, "out_of_buffer").total()).isEqualByComparingTo("4");
    assertThat(row(summary, "tx_bytes").total()).isEqualByComparingTo("7");
    assertThat(row(summary, "tx_bytes").last()).isEqualByComparingTo("9223372036854775814");
    assertThat(summary.warnings())
        .singleElement()
        .asString()
        .contains("reset")
        .endsWith(": hni_sts_rx_ok_octets of n1 cxi0");
  }

  @Test
  void addsUpTheWaitsOfTwoLaunchesWithoutAWarning() {
    everySecond("cpu", "job_active_ns", 0, SECOND, 0, SECOND);
    everySecond("cpu", "job_run_wait_ns", 0, SECOND / 10, 0, 3 * SECOND / 10);
    CounterSummary summary = summarize();
    assertThat(row(summary, "job_cpu_wait_share").mean()).isEqualTo(0.2);
    assertThat(summary.warnings()).isEmpty();
  }

  @Test
  void reportsSaturationInPlaceOfZero() {
    everySecond("mlx4_0:1", "port_xmit_wait", FULL_32, FULL_32, FULL_32);
    everySecond("mlx4_0:1", "symbol_error", 65_530, 65_535, 65_535);
    everySecond("mlx4_0:1", "port_rcv_data", FULL_32 - 1, FULL_32, FULL_32 + 1);
    CounterSummary summary = summarize();
    for (String name : List.of("port_xmit_wait", "transmit_wait")) {
      assertThat(row(summary, name).saturated()).isTrue();
      assertThat(row(summary, name).total()).isNull();
      assertThat(row(summary, name).mean()).isNull();
    }
    assertThat(row(summary, "symbol_error").saturated()).isTrue();
    assertThat(row(summary, "symbol_error").mean()).isEqualTo(5);
    assertThat(row(summary, "port_rcv_data").saturated()).isFalse();
    assertThat(summary.warnings()).singleElement().asString().contains("saturated");
  }

  @Test
  void neverDifferencesAGauge() {
    everySecond("cxi0", "pct_prf_sct_status_sct_in_use", 7, 90, 3);
    SeriesSummary row = row(summarize(), "pct_prf_sct_status_sct_in_use");
    assertThat(row.last()).isEqualByComparingTo("3");
    assertThat(row.total()).isNull();
    assertThat(row.mean()).isNull();
    assertThat(row.resets()).isZero();
  }

  @Test
  void takesARatioOfIncreasesAndNoMeanOfRatios() {
    everySecond("cxi0", "lpe_net_match_overflow_0", 0, 9, 19, 19);
    everySecond("cxi0", "lpe_net_match_priority_0", 0, 1, 81, 81);
    SeriesSummary row = row(summarize(), "unexpected_message_share");
    assertThat(row.mean()).isEqualTo(0.19);
    assertThat(row.peak()).isEqualTo(0.9);
  }

  @Test
  void pairsCountersWhoseStampsDiffer() {
    everySecond("cxi0", "parbs_tarb_pi_posted_blocked_cnt", 0, 200, 200, 1000);
    long[] packets = {0, 100, 100, 200};
    for (int i = 0; i < packets.length; i++) {
      rows.add(
          new CounterRow("n1", "cxi0", "parbs_tarb_pi_posted_pkts", i * SECOND + 5, packets[i]));
    }
    assertThat(points("pcie_blocked_cycles_per_packet"))
        .containsExactly(new Point(0, SECOND + 5, 2), new Point(2 * SECOND + 5, 3 * SECOND + 5, 8));
  }

  @Test
  void goesOnWhenOneCounterOfASignalStops() {
    everySecond("eth0", "rx_errors", 0, 1);
    everySecond("eth0", "tx_errors", 0, 2, 5, 9);
    assertThat(points("link_errors")).extracting(Point::value).containsExactly(3.0, 3.0, 4.0);
  }

  @Test
  void usesTheFasterClockOfCassini2() {
    everySecond("cxi0", "cassini_version", 2);
    everySecond("cxi0", "hni_tx_paused_1", 0, 550_000_000);
    assertThat(row(summarize(), "tx_pause_share_1").mean()).isCloseTo(0.5, within(1e-12));
  }

  @Test
  void countsATimeoutOnceThoughTwoCountersSeeIt() {
    everySecond("cxi0", "rh:spt_timeouts", 0, 4);
    everySecond("cxi0", "pct_spt_timeouts", 0, 4);
    assertThat(row(summarize(), "timeouts").total()).isEqualByComparingTo("4");
  }

  @Test
  void observesTheWorstAdapterAboveAThreshold() {
    everySecond("cxi0", "hni_rx_paused_1", 0, 10_000_000, 20_000_000);
    everySecond("cxi1", "hni_rx_paused_1", 0, 0, 150_000_000);
    everySecond("cxi2", "hni_rx_paused_1", 0, 200_000_000, 600_000_000);
    assertThat(summarize().observations())
        .singleElement()
        .extracting(Observation::text)
        .asString()
        .contains(
            "n1 cxi2",
            "30.0% over the run",
            "40.0% at the peak",
            "100.0% of the time",
            "2 adapters",
            "out of 3");
  }

  @Test
  void keepsTheRunsOfOneHostApart() {
    everySecond("eth0", "tx_bytes", 0, 10);
    Path first = TestRuns.write(folder.resolve("a.weft"), sink -> rows.forEach(sink::add));
    rows.clear();
    everySecond("eth0", "tx_bytes", 500, 530);
    Path second = TestRuns.write(folder.resolve("b.weft"), sink -> rows.forEach(sink::add));
    try (Dataset data = Dataset.open(first, second)) {
      assertThat(CounterSummary.of(data).rows())
          .filteredOn(row -> row.series().signal())
          .extracting(SeriesSummary::mean)
          .containsExactly(10.0, 30.0);
    }
  }

  @Test
  void isEmptyWithoutCounters() {
    assertThat(summarize().rows()).isEmpty();
  }

  private void everySecond(String device, String name, long... values) {
    for (int i = 0; i < values.length; i++) {
      rows.add(new CounterRow("n1", device, name, i * SECOND, values[i]));
    }
  }

  private CounterSummary summarize() {
    try (Dataset data = TestRuns.open(folder, rows)) {
      return CounterSummary.of(data);
    }
  }

  private List<Point> points(String name) {
    List<Point> points = new ArrayList<>();
    Points keep = (startNs, endNs, value) -> points.add(new Point(startNs, endNs, value));
    try (Dataset data = TestRuns.open(folder, rows)) {
      CounterSeries.read(data, series -> series.name().equals(name) ? keep : Points.IGNORED);
    }
    return points;
  }

  private static SeriesSummary row(CounterSummary summary, String name) {
    return summary.rows().stream()
        .filter(row -> row.series().name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
