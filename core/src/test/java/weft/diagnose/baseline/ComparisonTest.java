package weft.diagnose.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static weft.diagnose.Totalled.MS;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.diagnose.Diagnosis;
import weft.diagnose.Totalled;
import weft.run.Dataset;
import weft.run.Launch;
import weft.run.TestRuns;
import weft.table.EndpointRow;

/** Synthetic runs in profile mode. */
class ComparisonTest {
  @TempDir Path folder;

  @Test
  void dividesTheExtraTimeByCauseCallHostAndCounter() {
    // Host n1 writes for 300 ms longer, for which n0 waits, and all ranks compute 20 ms more.
    Totalled good =
        new Totalled(4, 2, 1000)
            .writes(100)
            .barriers(10)
            .counter("n1", "lustre:scratch", "osc:req_waittime", 20)
            .counter("n1", "lustre:scratch", "osc:req_waittime_time", 200_000)
            .counter("n1", "lustre:scratch", "write_bytes", 20 << 20)
            .counter("n0", "cpu", "pressure_some", 10_000);
    Totalled slow =
        new Totalled(4, 2, 1320)
            .writes(100, 100, 400, 400)
            .barriers(310, 310, 10, 10)
            .counter("n1", "lustre:scratch", "osc:req_waittime", 20)
            .counter("n1", "lustre:scratch", "osc:req_waittime_time", 800_000)
            .counter("n1", "lustre:scratch", "write_bytes", 20 << 20)
            .counter("n0", "cpu", "pressure_some", 50_000);
    Comparison one = compare(slow, good);

    assertThat(ms(one.time().extraNs())).isEqualTo(320);
    assertThat(one.causes())
        .extracting(Change::name, c -> ms(c.extraNs()))
        .containsExactly(tuple("slow-storage", 300L));
    assertThat(ms(one.unexplainedNs())).isEqualTo(20);
    assertThat(one.calls())
        .extracting(call -> call.time().name(), call -> ms(call.time().extraNs()))
        .containsExactlyInAnyOrder(
            tuple("write", 150L), tuple("MPI_Barrier", 150L), tuple(CallChange.OUTSIDE, 20L));
    assertThat(ms(one.activities().stream().mapToDouble(Change::extraNs).sum())).isEqualTo(320);
    assertThat(one.hosts())
        .extracting(HostChange::host, host -> ms(host.extraNs()), host -> ms(host.waitNs()))
        .containsExactly(tuple("n1", 320L, 0L), tuple("n0", 20L, 300L));
    assertThat(one.counters())
        .extracting(c -> c.series().name(), c -> c.series().device().host())
        .containsExactly(tuple("cpu_pressure_share", "n0"), tuple("lustre_request_wait", "n1"));
    assertThat(ms(one.counters().get(0).extraNs())).isEqualTo(40);
    assertThat(one.caveats()).isEmpty();
    assertThat(one.summary()).startsWith("'now' took 1.32 s, 320 ms more than 'then' (1 s).");
  }

  @Test
  void namesTheSavingWhereFindingsCostMoreThanTheExtraTime() {
    // Storage costs 300 ms more, and all ranks compute 100 ms less.
    Comparison one =
        compare(
            new Totalled(4, 2, 1200).writes(400).barriers(10),
            new Totalled(4, 2, 1000).writes(100).barriers(10));

    assertThat(one.causesAndRest())
        .extracting(Change::name, c -> ms(c.extraNs()))
        .containsExactly(tuple("slow-storage", 300L), tuple("(offset by less compute)", -100L));
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "9, 1"})
  void aSecondMoreOnAClockOfWholeSecondsIsNoSlowHost(long seconds, int causes) {
    try (Dataset data = Dataset.open(inWholeSeconds(4), inWholeSeconds(seconds))) {
      Comparison one = Comparison.of(Diagnosis.of(data, null)).get(0);

      assertThat(one.causes()).hasSize(causes);
      assertThat(one.caveats()).singleElement().asString().contains("rounding");
    }
  }

  @Test
  void saysHowTheRunsDifferAndThatAFasterRunWasFaster() {
    Comparison one =
        compare(new Totalled(4, 1, 600).barriers(1), new Totalled(2, 1, 1000).barriers(1));
    assertThat(one.slower()).isFalse();
    assertThat(one.summary()).contains("400 ms less");
    assertThat(one.caveats()).containsExactly("The baseline had 2 ranks, and this run 4.");
  }

  @Test
  void ofSeveralRunsTheFastestThatEndedWellIsTheBaselineOfThoseLikeIt() {
    try (Dataset data =
        Dataset.open(
            run("slow", 2, 1500, Map.of()),
            run("fast", 2, 1000, Map.of()),
            run("failed", 2, 200, Map.of(Launch.EXIT_STATUS, "1")),
            run("larger", 4, 500, Map.of()),
            run("labelled", 2, 300, Map.of(Launch.LABEL + "n", "5")))) {
      assertThat(Comparison.of(Diagnosis.of(data, null)))
          .extracting(Comparison::run, Comparison::baseline, one -> ms(one.time().extraNs()))
          .containsExactlyInAnyOrder(tuple("slow", "fast", 500L), tuple("failed", "fast", -800L));
    }
  }

  private Path run(String name, int ranks, long ms, Map<String, String> parameters) {
    return new Totalled(ranks, 1, ms).barriers(1).write(folder.resolve(name + ".weft"), parameters);
  }

  private Path inWholeSeconds(long seconds) {
    long startNs = 1_700_000_000_000L * MS;
    EndpointRow rank =
        new EndpointRow(
            0, "1", 0, null, null, null, "app", startNs, startNs + seconds * 1000 * MS, true, null);
    return TestRuns.write(folder.resolve(seconds + ".weft"), sink -> sink.add(rank));
  }

  private Comparison compare(Totalled now, Totalled then) {
    try (Dataset data = Dataset.open(now.write(folder.resolve("now.weft")));
        Dataset before = Dataset.open(then.write(folder.resolve("then.weft")))) {
      List<Comparison> all = Comparison.of(Diagnosis.of(data, before));
      assertThat(all).hasSize(1);
      return all.get(0);
    }
  }

  private static long ms(double ns) {
    return Math.round(ns / MS);
  }
}
