package weft.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The basic modeler beside the models that Extra-P 4.2.5 made of the same series. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class BasicReferenceTest {
  @Test
  void picksExtraPsShapeInOneParameter() throws IOException {
    List<ReferenceSet> sets = ReferenceSet.in("synthetic", ".*_1p_.*");
    sets.addAll(ReferenceSet.in("real", "(?!lulesh_scorep).*"));

    assertAgreement("one parameter", sets, 3200, 0.99);
  }

  @Test
  void picksExtraPsShapeInSeveralParameters() throws IOException {
    List<ReferenceSet> sets = ReferenceSet.in("synthetic", ".*_[23]p_.*");
    sets.addAll(ReferenceSet.in("real", "lulesh_scorep"));
    sets.addAll(ReferenceSet.in("formats/jsonlines", ".*matrix.*"));

    assertAgreement("several parameters", sets, 164, 0.98);
  }

  private static void assertAgreement(
      String label, List<ReferenceSet> sets, int leastSeries, double leastShare) {
    int total = 0;
    List<String> differing = new ArrayList<>();
    for (ReferenceSet set : sets) {
      for (JsonNode expected : set.extraP().path("models")) {
        Series series = Objects.requireNonNull(set.series().get(ReferenceSet.key(expected)));
        Model model = Modeler.basic().fit(series);
        total++;
        if (Functions.shape(model.formula()).equals(ReferenceSet.shape(expected))) {
          assertSameScores(model, expected);
        } else {
          differing.add(set.name() + ": " + model.text() + " for " + expected.get("model"));
        }
      }
    }
    System.out.printf("basic, %s: %d of %d agree%n", label, total - differing.size(), total);
    assertThat(total).isGreaterThanOrEqualTo(leastSeries);
    assertThat(differing).hasSizeLessThanOrEqualTo((int) (total * (1 - leastShare)));
  }

  /** Near zero, scores are the rounding residue of each implementation. */
  private static void assertSameScores(Model model, JsonNode expected) {
    double smape = expected.get("smape").asDouble();
    assertThat(model.scores().smape()).as(expected.toString()).isCloseTo(smape, within(1e-4));
    if (smape > 1e-3) {
      double rss = expected.get("rss").asDouble();
      double adjustedR2 = expected.get("ar2").asDouble();
      assertThat(model.scores().rss()).isCloseTo(rss, within(1e-5 * rss));
      assertThat(model.scores().adjustedR2())
          .isCloseTo(adjustedR2, within(1e-5 * (1 + Math.abs(adjustedR2))));
    }
  }
}
