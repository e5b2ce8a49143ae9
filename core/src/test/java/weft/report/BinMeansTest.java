package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class BinMeansTest {
  private final BinMeans means = new BinMeans(new TimeBins(5000, 9000, 1000));

  @Test
  void weighsPointsByTheirTimeAndLeavesGapsUnknown() {
    means.add(5000, 6250, 8);
    means.add(6250, 7000, 4);
    means.add(8500, 9000, 2);
    assertThat(means.means()).containsExactly(8, 5, Double.NaN, 2);
  }

  @Test
  void aGaugeHoldsItsLevelUntilTheNextReading() {
    means.add(5000, 5000, 3);
    means.add(7000, 7000, 9);
    means.add(9000, 9000, 9);
    assertThat(means.means()).containsExactly(new double[] {3, 3, 9, 9}, within(1e-9));
  }
}
