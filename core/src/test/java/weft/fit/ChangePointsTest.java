package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.fit.Functions.line;
import static weft.fit.Functions.noisy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangePointsTest {
  private static double[] upTo(int last) {
    return IntStream.rangeClosed(1, last).asDoubleStream().toArray();
  }

  @Test
  void givesEachSegmentItsFormula() {
    Model model = Modeler.weft().fit(line(p -> p <= 5 ? p * p : 40 + p, upTo(10)));

    assertThat(model.text()).isEqualTo("p^2 for p <= 5; 40 + p for p >= 6");
    assertThat(model.predict(List.of(3.0)).value()).isEqualTo(9);
    assertThat(model.predict(List.of(100.0)).value()).isEqualTo(140);
  }

  @Test
  void allowsForEitherSegmentInTheGapBetweenThem() {
    Model model = Modeler.weft().fit(line(p -> p <= 4 ? 10 : 50, upTo(8)));

    assertThat(model.predict(List.of(4.5))).isEqualTo(new Prediction(10, 10, 50));
  }

  @Test
  void findsSeveralChangesInNoisyValues() {
    Series series = line(p -> p <= 6 ? 5 : p <= 12 ? 3 * p : 200 + p * p, upTo(18));
    for (int repetitions : List.of(1, 5)) {
      Model model = Modeler.weft().fit(noisy(series, 0.03, repetitions, new Random(1)));

      assertThat(model.segments()).extracting(Segment::from).containsExactly(1.0, 7.0, 13.0);
      Prediction further = model.predict(List.of(24.0));
      assertThat(200.0 + 24 * 24).isBetween(further.low(), further.high());
    }
  }

  @Test
  void setsApartASingleRankThatSendsNothing() {
    Model model = Modeler.weft().fit(line(p -> p == 1 ? 0 : 200, 1, 2, 3, 4, 6));

    assertThat(model.text()).isEqualTo("0 for p <= 1; 200 for p >= 2");
  }

  @Test
  void findsTheChangeInALongSeries() {
    Model model = Modeler.weft().fit(line(p -> p <= 137 ? 2 * p : 5 * p, upTo(300)));

    assertThat(model.text()).isEqualTo("2 * p for p <= 137; 5 * p for p >= 138");
  }

  @Test
  void leavesNoisyAndSmoothSeriesWhole() {
    Random random = new Random(2);
    for (int i = 0; i < 50; i++) {
      Series series = noisy(line(p -> 10 + p * p, upTo(10)), 0.1, 1, random);

      assertThat(Modeler.weft().fit(series).segments()).isEmpty();
    }
    Series saturating = line(p -> 100 * p / (p + 20), 1, 2, 4, 8, 16, 32, 64, 128);
    assertThat(Modeler.weft().fit(noisy(saturating, 0.02, 1, random)).segments()).isEmpty();
  }
}
