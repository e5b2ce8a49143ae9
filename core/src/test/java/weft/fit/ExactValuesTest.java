package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.fit.Functions.DOUBLINGS;
import static weft.fit.Functions.at;
import static weft.fit.Functions.grid;
import static weft.fit.Functions.line;
import static weft.fit.Functions.log2;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Counts of calls and bytes have a closed form, and the default method must give just that. */
class ExactValuesTest {
  private static String text(Series series) {
    return Modeler.weft().fit(series).text();
  }

  @Test
  void givesAByteCountWithoutResidueOrMargin() {
    Model model = Modeler.weft().fit(line(p -> 327680 * p, 1, 2, 3, 4, 6));

    assertThat(model.formula().constant()).isZero();
    assertThat(model.formula().terms())
        .containsExactly(new Term(327680, List.of(new Factor("p", new Fraction(1, 1), 0))));
    assertThat(model.fitsWell()).isTrue();
    assertThat(model.predict(List.of(1024.0)))
        .isEqualTo(new Prediction(335544320, 335544320, 335544320));
  }

  @Test
  void findsSeriesThatAreZeroOnOneRank() {
    assertThat(text(line(p -> 8 * (p - 1), 1, 2, 3, 4, 6))).isEqualTo("-8 + 8 * p");
    assertThat(text(line(p -> 3 * p * log2(p), 1, 2, 3, 4, 6))).isEqualTo("3 * p * log2(p)");
    assertThat(text(line(p -> p * (p - 1), 1, 2, 3, 4, 6))).isEqualTo("-p + p^2");
  }

  @Test
  void keepsASmallHeaderBesideTerabytes() {
    assertThat(text(line(p -> 24 + 1e11 * p, 1, 2, 3, 4, 6))).isEqualTo("24 + 100000000000 * p");
  }

  @Test
  void findsAmdahlsLawWithOverhead() {
    assertThat(text(line(p -> 2 + 640 / p + 0.25 * log2(p), 1, 2, 4, 8, 16, 32)))
        .isEqualTo("2 + 640 * p^(-1) + 0.25 * log2(p)");
  }

  @Test
  void findsEveryShapeOfTheSearchSpace() {
    for (Shape shape : Form.SHAPES) {
      assertThat(text(line(p -> 7 + 0.5 * shape.at(p), DOUBLINGS)))
          .isEqualTo("7 + 0.5 * " + shape.of("p").text());
    }
  }

  @Test
  void givesConstantsNoTerm() {
    assertThat(text(line(p -> 0, DOUBLINGS))).isEqualTo("0");
    assertThat(text(line(p -> 0.1, DOUBLINGS))).isEqualTo("0.1");
    assertThat(text(Functions.noisy(line(p -> 12, DOUBLINGS), 0, 3, new Random(1))))
        .isEqualTo("12");
  }

  @Test
  void acceptsNegativeValuesAndSmallCoordinates() {
    assertThat(text(line(p -> -3 - 2 * p * p, DOUBLINGS))).isEqualTo("-3 - 2 * p^2");
    assertThat(text(line(p -> 20 - p, DOUBLINGS))).isEqualTo("20 - p");
    assertThat(text(line(p -> 1 + 4 * p, 0, 0.25, 0.5, 0.75, 1))).isEqualTo("1 + 4 * p");
  }

  @Test
  void doubtsAFormulaThroughTwoPoints() {
    Model model = Modeler.weft().fit(line(p -> 4096 * p, 2, 4));

    assertThat(model.text()).isEqualTo("4096 * p");
    assertThat(model.doubt()).contains("too few points to test a formula");
    assertThat(model.predict(List.of(8.0)).high()).isGreaterThan(1.2 * 8 * 4096);
  }

  @Test
  void doesNotTakeAChanceMatchOfThreeTimesForALaw() {
    // 33.6 / p + 0.3 * log2(p) happens to meet all three.
    Model model = Modeler.weft().fit(Functions.values(new double[] {4, 8, 16}, 9, 5.1, 3.3));
    Prediction next = model.predict(List.of(32.0));

    assertThat(model.fitsWell()).isFalse();
    assertThat(next.high()).isGreaterThan(1.1 * next.low());
  }

  @Test
  void combinesUpToFourParameters() {
    assertThat(text(at(grid(2, 1, 2, 3, 4), x -> 8 * x[0] * x[1]))).isEqualTo("8 * p * n");
    assertThat(text(at(grid(2, DOUBLINGS), x -> 5 * x[1] / x[0] + 2 * log2(x[0]))))
        .isEqualTo("2 * log2(p) + 5 * p^(-1) * n");
    assertThat(text(at(grid(4, 2, 4, 8, 16), x -> 1 + 3 * x[0] * x[1] + x[2] * x[2] * log2(x[3]))))
        .isEqualTo("1 + 3 * p * n + m^2 * log2(k)");
  }

  @Test
  void needsNeitherAFullGridNorLines() {
    List<double[]> sparse =
        grid(2, DOUBLINGS).stream().filter(x -> x[0] == 4 || x[1] == 4 || x[0] == x[1]).toList();
    List<double[]> scattered =
        List.of(
            new double[] {2, 30},
            new double[] {3, 70},
            new double[] {4, 10},
            new double[] {8, 50},
            new double[] {16, 20},
            new double[] {32, 90},
            new double[] {64, 40});

    assertThat(text(at(sparse, x -> 9 + x[0] * x[0] * x[1]))).isEqualTo("9 + p^2 * n");
    assertThat(text(at(scattered, x -> 9 + x[0] * x[1] * x[1]))).isEqualTo("9 + p * n^2");
  }

  @Test
  void ignoresAParameterThatStaysFixed() {
    List<double[]> points = grid(2, DOUBLINGS).stream().filter(x -> x[0] == 8).toList();
    Model model = Modeler.weft().fit(at(points, x -> 3 * x[1]));

    assertThat(model.text()).isEqualTo("3 * n");
    assertThat(model.predict(List.of(8.0, 100.0)).value()).isEqualTo(300);
  }
}
