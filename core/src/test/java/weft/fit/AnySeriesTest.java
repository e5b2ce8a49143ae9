package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import weft.WeftException;

/** What holds for every series, however odd. */
class AnySeriesTest {
  private static final double[] COORDINATES = {-2, 0, 0.01, 0.5, 1, 2, 3, 4, 8, 16, 100, 101, 1e6};
  private static final double[] SIZES = {1e-300, 1e-9, 1, 1, 1, 1e12, 1e300};

  @Property(tries = 300, seed = "7", shrinking = ShrinkingMode.OFF)
  void predictionsAreFiniteOrderedAndKeepTheSign(@ForAll long seed) {
    Random random = new Random(seed);
    Series series = oddSeries(random);
    boolean nonNegative = series.measurements().stream().allMatch(m -> m.mean() >= 0);
    Model model = Modeler.weft().fit(series);
    Model again = Modeler.weft().fit(series);
    Model basic = Modeler.basic(Measure.MEDIAN, random.nextBoolean()).fit(series);

    assertThat(model.text() + basic.text()).doesNotContain("NaN", "Infinity");
    for (int i = 0; i < 5; i++) {
      List<Double> point = point(series.parameters().size(), random);
      Prediction prediction = model.predict(point);
      for (Prediction each : List.of(prediction, basic.predict(point))) {
        assertThat(each.value()).isFinite().isBetween(each.low(), each.high());
        assertThat(List.of(each.low(), each.high())).allMatch(Double::isFinite);
      }
      assertThat(prediction.low() >= 0 || !nonNegative).isTrue();
      assertThat(again.predict(point)).isEqualTo(prediction);
    }
  }

  private static Series oddSeries(Random random) {
    int parameters = random.nextInt(3) == 0 ? random.nextInt(4) : 1;
    double size = SIZES[random.nextInt(SIZES.length)];
    double spread = random.nextInt(4) * random.nextInt(4);
    int signs = random.nextInt(6);
    List<Measurement> measurements = new ArrayList<>();
    for (int i = random.nextInt(14); i >= 0; i--) {
      double sign = signs > 2 ? 1 : signs == 2 ? -1 : random.nextInt(signs - 1, 2);
      double value = sign * size * Math.exp(spread * random.nextDouble(-1, 1));
      measurements.add(new Measurement(point(parameters, random), List.of(value)));
    }
    return new Series(List.of("p", "n", "m").subList(0, parameters), measurements);
  }

  private static List<Double> point(int parameters, Random random) {
    return Stream.generate(() -> COORDINATES[random.nextInt(COORDINATES.length)])
        .limit(parameters)
        .toList();
  }

  @Test
  void joinsEqualPointsAndDropsWhatIsNotANumber() {
    Series series =
        new Series(
            List.of("p"),
            List.of(
                new Measurement(List.of(4.0), List.of(1.0, Double.NaN)),
                new Measurement(List.of(8.0), List.of(Double.POSITIVE_INFINITY)),
                new Measurement(List.of(2.0), List.of(5.0)),
                new Measurement(List.of(4.0), List.of(3.0))));

    assertThat(series.measurements())
        .containsExactly(
            new Measurement(List.of(2.0), List.of(5.0)),
            new Measurement(List.of(4.0), List.of(1.0, 3.0)));
  }

  @Test
  void refusesNoPointsAndTooManyParameters() {
    assertThatThrownBy(() -> Modeler.weft().fit(new Series(List.of("p"), List.of())))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("no finite measurement");
    assertThatThrownBy(() -> Modeler.basic().fit(Functions.at(Functions.grid(5, 1, 2), x -> 1)))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("p, n, m, k, q all vary");
  }
}
