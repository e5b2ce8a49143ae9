package weft.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.faults.Logs.SECOND;
import static weft.faults.Logs.line;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.Row;

class TimingTest {
  private static final double YEAR_S = 365 * 86_400.0;

  @TempDir Path folder;

  @Test
  void recoversTheWeibullDistributionThatTheGapsWereDrawnFrom() {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    double at = 0;
    for (int i = 0; i <= 5000; i++) {
      at += 7200 * Math.pow(-Math.log(random.nextDouble()), 1 / 0.7);
      rows.add(line(at, "node" + i, 1, "link-error"));
    }
    try (Dataset data = TestRuns.open(folder, rows)) {
      Gaps gaps = Gaps.of(Events.in(data)).get(0);

      assertThat(0.7).isBetween(gaps.fit().shapeLow(), gaps.fit().shapeHigh());
      assertThat(gaps.fit().shapeHigh() - gaps.fit().shapeLow()).isLessThan(0.04);
      assertThat(gaps.fit().scaleSeconds()).isCloseTo(7200, withinPercentage(5));
      assertThat(gaps.fit().distance()).isLessThan(0.02);
      assertThat(gaps.medianSeconds())
          .isCloseTo(7200 * Math.pow(Math.log(2), 1 / 0.7), withinPercentage(6));
    }
  }

  @Test
  void fitsNothingToFewOrEqualGapsAndSkipsEpisodesThatStartTogether() {
    List<Row> rows = new ArrayList<>();
    for (int hour = 0; hour < 10; hour++) {
      rows.add(line(3600 * hour, "a", 1, "congestion"));
      rows.add(line(3600 * hour, "b", 1, "congestion"));
    }
    List.of(0, 1000, 4000).forEach(at -> rows.add(line(at, "a", 1, "link-down")));
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Gaps.of(Events.in(data)))
          .extracting(Gaps::type, Gaps::gaps, Gaps::meanSeconds, Gaps::medianSeconds, Gaps::fit)
          .containsExactly(
              tuple("congestion", 9L, 3600.0, 3600.0, null),
              tuple("link-down", 2L, 2000.0, 2000.0, null));
    }
  }

  @Test
  void findsAPlantedOrderAndNoneOnANodeThatIsMerelyBusy() {
    Random random = new Random(2);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      double at = YEAR_S * random.nextDouble();
      rows.add(line(at, "node" + i, 1, "lane-degrade"));
      rows.add(line(at + (i < 40 ? 120 : 3600), "node" + i, 1, "link-down"));
    }
    for (int i = 0; i < 5000; i++) {
      rows.add(line(YEAR_S * random.nextDouble(), "busy", 1, "discard"));
      rows.add(line(YEAR_S * random.nextDouble(), "busy", 1, "congestion"));
    }
    try (Dataset data = TestRuns.open(folder, rows)) {
      List<Precedence> pairs = Precedence.of(Events.in(data), 600 * SECOND);

      assertThat(pairs)
          .filteredOn(Precedence::beyondChance)
          .extracting(Precedence::first, Precedence::then, Precedence::sameNode)
          .containsExactly(
              tuple("lane-degrade", "link-down", true), tuple("lane-degrade", "link-down", false));
      assertThat(pairs.get(0).followed()).isEqualTo(40);
      assertThat(pairs.get(0).expected()).isCloseTo(100 * 600 / YEAR_S, withinPercentage(1));
      assertThat(pairs)
          .filteredOn(pair -> pair.sameNode() && pair.first().equals("discard"))
          .singleElement()
          .satisfies(pair -> assertThat(pair.lift()).isCloseTo(1, within(0.15)));
    }
  }
}
