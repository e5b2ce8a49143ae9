package weft.exposure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.table.JobRow;

class CostTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void findsNoCostWhereLongerJobsMeetMoreOnlyByChance(long seed) {
    Exposure exposure = Site.likeJobs(seed, 0.5, 1).join(folder);
    Ratio ratio = Cost.of(exposure).get(0).ratio();

    assertThat(meanHours(exposure, true) / meanHours(exposure, false)).isGreaterThan(1.3);
    assertThat(1.0).isBetween(ratio.low(), ratio.high());
    assertThat(ratio.high() / ratio.low()).isLessThan(1.25);
  }

  @Test
  void findsAPlantedCostAndErrsOnTheLowSide() {
    Ratio ratio = Cost.of(Site.likeJobs(1, 0.05, 1.3).join(folder)).get(0).ratio();

    assertThat(ratio.low()).isGreaterThan(1.2);
    assertThat(ratio.value()).isLessThan(1.3);
  }

  @Test
  void comparesOnlyCompletedJobsOfOneApplicationAndSize() {
    Rows rows = new Rows();
    for (int job = 0; job < 8; job++) {
      long start = job * 10_000L;
      rows.job("a" + job, "a", start, start + (job < 3 ? 1500 : 1000), List.of("n1"));
      rows.job("wide" + job, "a", start, start + 9000, List.of("n2", "n3"));
      rows.job("b" + job, "b", start, start + 5000, List.of("n4"));
      rows.event(start + (job < 3 ? 10 : 2000), "n1", null).event(start, "n4", null);
    }
    rows.add(new JobRow("failed", null, "a", null, 0L, 1200 * Rows.SECOND, "FAILED", 1));
    List<Cost> costs = Cost.of(rows.join(folder));

    assertThat(costs).extracting(Cost::app).containsExactly(null, "a");
    assertThat(costs.get(1).jobsMet()).isEqualTo(3);
    assertThat(costs.get(1).jobsQuiet()).isEqualTo(5);
    assertThat(costs.get(1).quietSeconds()).isCloseTo(1000, within(1e-6));
    assertThat(costs.get(1).metSeconds()).isCloseTo(1500, within(1e-6));
  }

  private static double meanHours(Exposure exposure, boolean met) {
    return IntStream.range(0, exposure.jobs().size())
        .filter(job -> (exposure.met(job).events() > 0) == met)
        .mapToDouble(job -> exposure.jobs().get(job).hours())
        .average()
        .orElseThrow();
  }
}
