package weft.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.faults.Logs.SECOND;
import static weft.faults.Logs.line;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EventRow;
import weft.table.Row;
import weft.table.TimeRange;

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

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 400})
  void precedenceAgreesWithTestingEveryEpisodeAndEverySecond(int window) {
    record Start(int at, String node, String type) {}
    List<String> types = List.of("link-down", "link-error", "congestion");
    Random random = new Random(window);
    Set<Start> starts = new HashSet<>();
    starts.add(new Start(0, "n0", "link-down"));
    starts.add(new Start(500, "n1", "link-down"));
    while (starts.size() < 400) {
      String node = random.nextInt(5) == 0 ? null : "n" + random.nextInt(3);
      starts.add(new Start(random.nextInt(500), node, types.get(random.nextInt(3))));
    }
    List<EventRow> rows = starts.stream().map(s -> line(s.at, s.node, 1, s.type)).toList();
    try (Dataset data = TestRuns.open(folder, rows)) {
      List<Precedence> pairs =
          Precedence.of(Events.in(data, Set.of(), TimeRange.ALL, 0), window * SECOND);

      assertThat(pairs).hasSize(12);
      for (Precedence pair : pairs) {
        long episodes = 0;
        long followed = 0;
        double expected = 0;
        for (Start first : starts) {
          if (first.type.equals(pair.first()) && !(pair.sameNode() && first.node == null)) {
            BitSet soonBefore = new BitSet();
            starts.stream()
                .filter(then -> then.type.equals(pair.then()))
                .filter(then -> !pair.sameNode() || first.node.equals(then.node))
                .forEach(then -> soonBefore.set(Math.max(0, then.at - window), then.at));
            episodes++;
            followed += soonBefore.get(first.at) ? 1 : 0;
            expected += soonBefore.cardinality() / 500.0;
          }
        }
        assertThat(pair.episodes()).isEqualTo(episodes);
        assertThat(pair.followed()).isEqualTo(followed);
        assertThat(pair.expected()).isCloseTo(expected, within(1e-9));
      }
    }
  }
}
