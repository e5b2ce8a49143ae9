package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.fit.Functions.DOUBLINGS;
import static weft.fit.Functions.at;
import static weft.fit.Functions.grid;
import static weft.fit.Functions.line;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdviceTest {
  @Test
  void hasNoneForFiveValuesOfEachParameter() {
    assertThat(Advice.of(line(p -> p, DOUBLINGS))).isEmpty();
    assertThat(Advice.of(at(grid(2, DOUBLINGS), x -> 1))).isEmpty();
  }

  @Test
  void continuesTheMeasuredSteps() {
    assertThat(Advice.of(line(p -> p, 1, 4, 16)))
        .contains(
            new Advice(
                "p has 3 values and a model needs 5", List.of(List.of(64.0), List.of(256.0))));
    assertThat(Advice.of(line(p -> p, 10, 20, 30, 40)).orElseThrow().points())
        .containsExactly(List.of(50.0));
    assertThat(Advice.of(line(p -> p, 8)).orElseThrow().points()).hasSize(4);
  }

  @Test
  void asksForAPointOffTheAxesOfACross() {
    List<double[]> cross = grid(2, DOUBLINGS).stream().filter(x -> x[0] == 4 || x[1] == 4).toList();

    assertThat(Advice.of(at(cross, x -> 1)).orElseThrow().points())
        .containsExactly(List.of(16.0, 16.0));
  }

  @Test
  void separatesParametersThatChangeTogether() {
    List<double[]> points = new ArrayList<>();
    for (double p : DOUBLINGS) {
      points.add(new double[] {p, 100 * p});
    }

    Advice advice = Advice.of(at(points, x -> 1)).orElseThrow();
    advice.points().forEach(point -> points.add(new double[] {point.get(0), point.get(1)}));

    assertThat(advice.reason()).startsWith("p and n always change together");
    assertThat(Advice.of(at(points, x -> 1))).isEmpty();
    assertThat(Modeler.weft().fit(at(points, x -> 2 * x[1])).text()).isEqualTo("2 * n");
  }
}
