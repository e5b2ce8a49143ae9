package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Predicts the largest scale of real studies from the others. Prints the table of the docs. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class HoldoutReferenceTest {
  private record Outcome(double actual, Prediction predicted, JsonNode extraP) {
    boolean covered() {
      return predicted.low() <= actual && actual <= predicted.high();
    }
  }

  @Test
  void predictsHeldOutScalesWithinTheTargets() throws IOException {
    List<Outcome> all = new ArrayList<>();
    for (ReferenceSet set : ReferenceSet.in("real", ".*")) {
      List<Outcome> outcomes = predict(set, Modeler.weft());
      print(set.name(), outcomes);
      all.addAll(outcomes);
    }
    print("All", all);

    assertThat(all).hasSize(178).allMatch(outcome -> outcome.predicted().low() >= 0);
    assertThat(coverage(all)).isBetween(85.0, 97.0);
    assertThat(error(all, outcome -> outcome.predicted().value(), 0.9)).isLessThanOrEqualTo(42);
    assertThat(error(all, outcome -> outcome.predicted().value(), 0.5)).isLessThanOrEqualTo(5);
  }

  @Test
  void basicPredictsWhatExtraPDoesWithEitherSetting() throws IOException {
    for (ReferenceSet set : ReferenceSet.in("real", ".*")) {
      assertSame(predict(set, Modeler.basic()), "default");
      assertSame(predict(set, Modeler.basic(Measure.MEAN, true)), "negative_exponents");
    }
  }

  private static void assertSame(List<Outcome> outcomes, String setting) {
    assertThat(outcomes)
        .as(setting)
        .allMatch(
            o -> Math.abs(o.predicted().value() / o.extraP().get(setting).asDouble() - 1) < 1e-6);
  }

  private static List<Outcome> predict(ReferenceSet set, Modeler modeler) {
    List<List<String>> keys = List.copyOf(set.series().keySet());
    List<Model> models =
        modeler.fitAll(
            set.series().values().stream().map(HoldoutReferenceTest::withoutLargest).toList());
    List<Outcome> outcomes = new ArrayList<>();
    for (JsonNode held : set.extraP().get("holdout")) {
      Model model = models.get(keys.indexOf(ReferenceSet.key(held)));
      List<Double> point = ReferenceSet.point(held.get("point"), model.formula().parameters());
      outcomes.add(
          new Outcome(held.get("actual").asDouble(), model.predict(point), held.get("predicted")));
    }
    return outcomes;
  }

  static Series withoutLargest(Series series) {
    List<Double> scales = series.coordinates(0);
    double largest = scales.get(scales.size() - 1);
    return new Series(
        series.parameters(),
        series.measurements().stream().filter(m -> m.point().get(0) < largest).toList());
  }

  private static void print(String name, List<Outcome> outcomes) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %s | %s | %s | %.0f%% |%n",
        name,
        outcomes.size(),
        errors(outcomes, outcome -> outcome.predicted().value()),
        errors(outcomes, outcome -> outcome.extraP().get("default").asDouble()),
        errors(outcomes, outcome -> outcome.extraP().get("negative_exponents").asDouble()),
        coverage(outcomes));
  }

  private static String errors(List<Outcome> outcomes, ToDoubleFunction<Outcome> value) {
    return String.format(
        Locale.ROOT, "%.1f / %.0f", error(outcomes, value, 0.5), error(outcomes, value, 0.9));
  }

  /** A quantile of the relative errors in percent, interpolated between neighbours. */
  private static double error(
      List<Outcome> outcomes, ToDoubleFunction<Outcome> value, double probability) {
    double[] errors =
        outcomes.stream()
            .mapToDouble(o -> 100 * Math.abs(value.applyAsDouble(o) / o.actual() - 1))
            .sorted()
            .toArray();
    double position = probability * (errors.length - 1);
    int below = (int) position;
    return errors[below] + (position - below) * (errors[below + 1] - errors[below]);
  }

  private static double coverage(List<Outcome> outcomes) {
    return 100.0 * outcomes.stream().filter(Outcome::covered).count() / outcomes.size();
  }
}
