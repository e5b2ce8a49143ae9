package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.fit.Functions.DOUBLINGS;
import static weft.fit.Functions.at;
import static weft.fit.Functions.grid;
import static weft.fit.Functions.line;
import static weft.fit.Functions.log2;
import static weft.fit.Functions.shape;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BasicModelerTest {
  @Test
  void findsEachOfTheFortyTwoShapes() {
    assertThat(Shape.RISING).hasSize(42);
    for (Shape shape : Shape.RISING) {
      Formula formula = Modeler.basic().fit(line(p -> 7 + 2 * shape.at(p), DOUBLINGS)).formula();

      assertThat(shape(formula)).containsExactly(shape.of("p").text());
      assertThat(formula.constant()).isCloseTo(7, within(1e-6));
    }
  }

  @Test
  void hasFallingTermsOnlyOnRequest() {
    Series series = line(p -> 1 + 64 / p, 1, 2, 4, 8, 16);

    assertThat(Modeler.basic().fit(series).predict(List.of(1024.0)).value())
        .isNotCloseTo(1.0625, within(1.0));
    assertThat(shape(Modeler.basic(Measure.MEAN, true).fit(series).formula()))
        .containsExactly("p^(-1)");
  }

  @Test
  void reducesRepetitionsByTheChosenMeasure() {
    Series series =
        new Series(List.of("p"), List.of(new Measurement(List.of(1.0), List.of(9.0, 1.0, 2.0))));

    assertThat(Arrays.stream(Measure.values()).map(m -> Modeler.basic(m, false).fit(series).text()))
        .containsExactly("4", "2", "1", "9");
  }

  @Test
  void choosesBetweenSumsAndProducts() {
    Series sum = at(grid(2, DOUBLINGS), x -> 1 + x[0] + 9 * log2(x[1]));
    Series product = at(grid(4, DOUBLINGS), x -> 1 + x[0] * x[1] * x[2] * x[3]);

    assertThat(shape(Modeler.basic().fit(sum).formula())).containsOnly("p", "log2(n)");
    assertThat(shape(Modeler.basic().fit(product).formula())).containsOnly("p * n * m * k");
  }

  @Test
  void givesAConstantTheTextbookInterval() {
    // Mean 10, variance 0.5 on 4 degrees of freedom, whose 95% point is 2.132.
    Model model = Modeler.basic().fit(Functions.values(DOUBLINGS, 10, 11, 9, 10, 10));

    assertThat(model.scores().rss()).isEqualTo(2);
    assertThat(model.predict(List.of(128.0)).high())
        .isCloseTo(10 + 2.132 * Math.sqrt(0.5 * 1.2), within(1e-3));
  }
}
