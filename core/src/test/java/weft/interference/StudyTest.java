package weft.interference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.scenario.Placement.Rule.CONTIGUOUS;
import static weft.scenario.Placement.Rule.RANDOM;
import static weft.scenario.Scenarios.job;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weft.scenario.Job;
import weft.scenario.Outcome;
import weft.scenario.Pattern;
import weft.scenario.Scenario;
import weft.scenario.Scenarios;
import weft.scenario.Trial;
import weft.scenario.Window;
import weft.table.SlowdownRow;

class StudyTest {
  /** Four hosts to a leaf. */
  private static final String TREE = "fat-tree:radix=8,levels=2";

  private static final long KIB = 1024;
  private static final Job SOLVER = job(Pattern.PAIRS, 14, 64 * KIB, 50_000, RANDOM);

  @Test
  void aSlowdownIsTheRatioOfTwoTrials() {
    Scenario scenario =
        Scenarios.on(TREE, 2, SOLVER, job(Pattern.WRITE, 14, 128 * KIB, 0, RANDOM))
            .withWindow(new Window(200_000, 800_000));
    Outcome alone = Trial.run(scenario, SOLVER::equals).get(0);
    Outcome together = Trial.run(scenario, job -> true).get(0);

    SlowdownRow row = curve(scenario, 1, 0).rows().get(0);
    assertThat(row.slowdown()).isCloseTo(together.meanNs() / alone.meanNs(), within(1e-9));
    assertThat(row.slowdownP50()).isEqualTo(together.medianNs() / alone.medianNs());
    assertThat(row.slowdownP99()).isEqualTo(together.p99Ns() / alone.p99Ns());
    assertThat(row.seedSpread()).isNull();

    double next = curve(scenario.withSeed(2), 1, 0).rows().get(0).slowdown();
    assertThat(curve(scenario, 2, 0).rows().get(0).seedSpread())
        .isCloseTo(2 * Math.abs(next - row.slowdown()) / (next + row.slowdown()), within(1e-9));
  }

  @Test
  void jobsThatShareNoLinkAreNotSlowed() {
    Scenario apart =
        Scenarios.on(
            TREE,
            1,
            job(Pattern.ALLREDUCE, 4, 16 * KIB, 20_000, CONTIGUOUS),
            job(Pattern.READ, 4, 64 * KIB, 0, CONTIGUOUS));

    assertThat(curve(apart, 2, 0, 100_000).rows())
        .hasSize(4)
        .allSatisfy(row -> assertThat(row.slowdown()).isCloseTo(1, within(1e-9)));
  }

  @Test
  void findsTheThresholdOfABottleneckThatTheClosedFormDoesNotKnow() {
    // The six servers of one leaf share its two uplinks.
    Scenario tapered =
        Scenarios.on(TREE + ",taper=3", 6, job(Pattern.CHECKPOINT, 36, 125_000, 0, RANDOM));

    Curve curve = curve(tapered, 1, 0);
    assertThat(curve.estimateNs()).isEqualTo(36 / 6 * 10_000);
    assertThat(curve.thresholdNs())
        .isCloseTo(Math.round(36 / 2 * 10_000 / 0.95), withinPercentage(5));
  }

  @Test
  void theDefaultIntervalsAreTheScenariosAndSomeOnBothSidesOfTheThreshold() {
    Curve curve = curve(Scenarios.on(TREE, 2, job(Pattern.WRITE, 14, 32 * KIB, 12_345, RANDOM)), 1);
    long thresholdNs = Objects.requireNonNull(curve.thresholdNs());

    assertThat(curve.rows().stream().map(SlowdownRow::ioIntervalNs))
        .isSorted()
        .contains(12_345L)
        .anyMatch(ns -> ns < thresholdNs / 10)
        .anyMatch(ns -> ns > thresholdNs && ns < 2 * thresholdNs)
        .anyMatch(ns -> ns > 10 * thresholdNs);
  }

  @Test
  void aServerForEachClientLeavesNoThreshold() {
    Curve curve =
        curve(Scenarios.on(TREE, 4, job(Pattern.WRITE, 4, 64 * KIB, 0, CONTIGUOUS)), 1, 0);

    assertThat(curve.thresholdNs()).isNull();
    assertThat(curve.estimateNs()).isNull();
  }

  @Test
  void aCheckpointTooRareToSimulateSlowsInProportionToItsRate() {
    Scenario scenario =
        Scenarios.on(TREE, 2, SOLVER, job(Pattern.CHECKPOINT, 14, 1024 * KIB, 0, RANDOM));
    Curve curve = curve(scenario, 1, 10_000_000, 10_000_000_000L);
    List<SlowdownRow> rows = curve.rows();

    assertThat(rows.get(0).slowdown()).isGreaterThan(1.005);
    assertThat(rows.get(1).slowdown() - 1)
        .isCloseTo((rows.get(0).slowdown() - 1) / 1000, withinPercentage(25));
    assertThat(rows.get(3).bytesPerS()).isCloseTo(14 * 1024 * KIB / 10.0, withinPercentage(0.1));
    assertThat(curve.remarks()).singleElement().asString().contains("free of I/O");
  }

  @Test
  void largeRequestsAreSimulatedSmallAndReportedLarge() {
    long bytes = 1L << 34;
    double burstNs = 4 * bytes / 12.5;
    Scenario scenario = Scenarios.on(TREE, 1, job(Pattern.CHECKPOINT, 4, bytes, 0, CONTIGUOUS));

    Curve curve = curve(scenario, 1, 60_000_000_000L);
    assertThat(curve.rows().get(0).aloneNs()).isCloseTo(burstNs, withinPercentage(1));
    assertThat(curve.rows().get(0).bytesPerS()).isCloseTo(4 * bytes / 60.0, withinPercentage(0.1));
    assertThat(curve.thresholdNs()).isCloseTo(Math.round(burstNs / 0.95), withinPercentage(5));
    assertThat(curve.remarks()).singleElement().asString().contains("at the same load");
  }

  @Test
  void aRarerJobKeepsWhatItsIntervalHasBeyondTheShortest() {
    Scenario scenario =
        Scenarios.on(
            TREE,
            1,
            SOLVER,
            job(Pattern.WRITE, 2, 1, 900, RANDOM),
            job(Pattern.READ, 2, 1, 10, RANDOM));

    assertThat(Intervals.set(scenario, 30).jobs().stream().map(Job::intervalNs))
        .containsExactly(50_000L, 920L, 30L);
  }

  private static Curve curve(Scenario scenario, int seeds, long... intervalsNs) {
    return new Study(LongStream.of(intervalsNs).boxed().toList(), List.of(), seeds)
        .run(scenario, any -> Optional.empty(), (done, total) -> {})
        .get(0);
  }
}
