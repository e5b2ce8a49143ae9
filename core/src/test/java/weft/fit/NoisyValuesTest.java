package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.fit.Functions.DOUBLINGS;
import static weft.fit.Functions.at;
import static weft.fit.Functions.grid;
import static weft.fit.Functions.line;
import static weft.fit.Functions.log2;
import static weft.fit.Functions.noisy;
import static weft.fit.Functions.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The default method on synthetic series with noise. */
class NoisyValuesTest {
  private static final int FUNCTIONS = 500;

  private final Random random = new Random(20);

  @Test
  void aLastJumpThatNoFormulaExplainsIsNotFollowedForEver() {
    Model model = Modeler.weft().fit(Functions.values(DOUBLINGS, 1, 5, 4, 30, 240));

    double far = model.predict(List.of(4096.0)).value();
    double farther = model.predict(List.of(8192.0)).value();

    assertThat(model.fitsWell()).isFalse();
    assertThat(farther / far).isBetween(1.0, 2.1);
  }

  @Test
  void recoversCommonShapesFarMoreOftenThanTheBasicModeler() {
    List<Shape> shapes = Shape.grid("0:1 1/2:0 1:01 3/2:0 2:0 3:0");
    int weft = 0;
    int basic = 0;
    int covered = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
      Shape shape = shapes.get(i % shapes.size());
      double coefficient = Math.pow(10, random.nextDouble(-1, 2)) / shape.at(16);
      Series series = noisy(line(p -> 1 + coefficient * shape.at(p), DOUBLINGS), 0.05, 5, random);
      Set<String> truth = Set.of(shape.of("p").text());
      Model model = Modeler.weft().fit(series);
      Prediction far = model.predict(List.of(256.0));
      double actual = 1 + coefficient * shape.at(256);
      weft += Functions.shape(model.formula()).equals(truth) ? 1 : 0;
      basic += Functions.shape(Modeler.basic().fit(series).formula()).equals(truth) ? 1 : 0;
      covered += far.low() <= actual && actual <= far.high() ? 1 : 0;
    }

    assertThat(weft).isGreaterThan(FUNCTIONS * 92 / 100).isGreaterThan(basic + FUNCTIONS / 5);
    assertThat(covered).isGreaterThan(FUNCTIONS * 90 / 100);
  }

  @Test
  void seldomGivesAConstantATerm() {
    long withTerm =
        Stream.generate(() -> noisy(line(p -> 3, DOUBLINGS), 0.05, 5, random))
            .limit(FUNCTIONS)
            .filter(series -> !Modeler.weft().fit(series).formula().terms().isEmpty())
            .count();

    assertThat(withTerm).isLessThanOrEqualTo(FUNCTIONS * 3 / 100);
  }

  @Test
  void theIntervalOfAConstantAllowsForATermThatHidesInTheNoise() {
    // The term is 0.25% of the value at p=64, and four times the constant at p=2560.
    Series hiding = line(p -> 40 + 0.1 * (p / 64) * (p / 64), DOUBLINGS);
    List<Model> constants =
        Stream.generate(() -> Modeler.weft().fit(noisy(hiding, 0.01, 3, random)))
            .limit(100)
            .filter(model -> model.formula().terms().isEmpty())
            .toList();

    assertThat(constants).hasSizeGreaterThan(50);
    assertThat(constants.stream().filter(model -> model.predict(List.of(2560.0)).high() >= 200))
        .hasSizeGreaterThan(constants.size() / 2);
  }

  @Test
  void predictsThePrintedFormulaWhereItFitsWell() {
    Model model = Modeler.weft().fit(noisy(line(p -> 4 + 900 / p, DOUBLINGS), 0.02, 5, random));

    assertThat(model.fitsWell()).isTrue();
    assertThat(Functions.shape(model.formula())).containsExactly("p^(-1)");
    assertThat(model.predict(List.of(256.0)).value())
        .isEqualTo(model.formula().at(List.of(256.0)))
        .isCloseTo(4 + 900 / 256.0, withinPercentage(10));
  }

  @Test
  void trustsAPointWithManyRepetitionsMoreThanASingleRun() {
    List<Measurement> points =
        new ArrayList<>(noisy(line(p -> 100, 1, 2, 4), 0.1, 30, random).measurements());
    points.add(new Measurement(List.of(3.0), List.of(88.0)));

    Formula formula = Modeler.weft().fit(new Series(List.of("p"), points)).formula();

    assertThat(formula.terms()).isEmpty();
    assertThat(formula.constant()).isBetween(98.0, 101.0);
  }

  @Test
  void findsThreeParametersWithMissingPointsAndOneRepetition() {
    List<double[]> points = grid(3, DOUBLINGS).stream().filter(x -> random.nextInt(5) > 0).toList();
    Series series = at(points, x -> 50 + 0.2 * x[0] * x[1] + 30 * log2(x[2]));

    Model model = Modeler.weft().fit(noisy(series, 0.03, 1, random));

    assertThat(Functions.shape(model.formula())).containsExactlyInAnyOrder("p * n", "log2(m)");
    assertThat(model.fitsWell()).isTrue();
  }

  @Test
  void saysWhenNoFormulaFitsAndFollowsTheLastPoints() {
    Model model = Modeler.weft().fit(values(DOUBLINGS, 30, 5, 40, 41, 40));

    assertThat(model.doubt().orElseThrow()).startsWith("the best formula misses a point by");
    assertThat(model.predict(List.of(8.0)).value()).isCloseTo(5, withinPercentage(1e-9));
    assertThat(model.predict(List.of(128.0)).value()).isCloseTo(40, withinPercentage(5));
  }

  @Test
  void followsGrowthThatIsSteeperThanAnyShape() {
    Model model = Modeler.weft().fit(line(p -> Math.pow(p, 4), DOUBLINGS));

    assertThat(model.fitsWell()).isFalse();
    assertThat(Functions.shape(model.formula())).containsExactly("p^3 * log2(p)");
    assertThat(model.predict(List.of(128.0)).value()).isCloseTo(0x1p28, withinPercentage(5));
  }

  @Test
  void saysWhenRepetitionsScatterTooMuchToTestAFormula() {
    Model model = Modeler.weft().fit(noisy(line(p -> p, DOUBLINGS), 0.6, 4, random));

    assertThat(model.fitsWell()).isFalse();
  }

  @Test
  void learnsFromTheOtherSeriesOfAStudyHowALineGoesOn() {
    Series ambiguous = values(DOUBLINGS, 20, 9, 11, 10, 12);
    List<Series> level = new ArrayList<>(List.of(ambiguous));
    List<Series> rising = new ArrayList<>(List.of(ambiguous));
    for (int i = 0; i < 30; i++) {
      level.add(noisy(line(p -> 10, DOUBLINGS), 0.1, 1, random));
      rising.add(noisy(line(p -> 8 + p / 16, DOUBLINGS), 0.005, 1, random));
    }

    assertThat(Modeler.weft().fitAll(level).get(0).predict(List.of(128.0)).value())
        .isLessThan(12.5);
    assertThat(Modeler.weft().fitAll(rising).get(0).predict(List.of(128.0)).value())
        .isCloseTo(16, withinPercentage(10));
  }

  @Test
  void widensTheIntervalWhereTiedParametersPart() {
    List<double[]> points =
        grid(1, DOUBLINGS).stream().map(x -> new double[] {x[0], 100 * x[0]}).toList();
    Model model = Modeler.weft().fit(at(points, x -> 2 * x[1]));

    assertThat(model.doubt().orElseThrow()).contains("p and n always change together");
    assertThat(model.predict(List.of(128.0, 12800.0)))
        .isEqualTo(new Prediction(25600, 25600, 25600));
    assertThat(model.predict(List.of(128.0, 400.0)).low()).isEqualTo(800);
  }
}
