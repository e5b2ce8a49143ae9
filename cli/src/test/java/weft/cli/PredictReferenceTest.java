package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The scores on real data that docs/prediction.md gives must not fall below their targets. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class PredictReferenceTest {
  @Test
  void predictsSlowdownsOverFoldsOfJobs() {
    JsonNode result = crab();

    assertThat(result.get("test_rows").asInt()).isEqualTo(4230);
    assertThat(result.get("test_positives").asInt()).isEqualTo(865);
    assertThat(result.get("accuracy").asDouble()).isGreaterThanOrEqualTo(0.90);
    // A table by five of the columns, scored with scikit-learn on other folds, has 0.929.
    assertThat(result.at("/baselines/lookup/accuracy").asDouble()).isBetween(0.92, 0.94);
  }

  @Test
  void predictsTheSlowdownsOfLaterJobs() {
    JsonNode result = crab("--time", "submit", "--within", "system");

    assertThat(result.get("balanced_accuracy").asDouble()).isGreaterThanOrEqualTo(0.75);
    assertThat(result.get("pr_auc").asDouble()).isGreaterThanOrEqualTo(0.78);
  }

  @Test
  void predictsWhichSwitchesLogLinkErrorsTheNextDay() {
    JsonNode result = predict("links", data("lanl/HPC.log.gz"));

    assertThat(result.get("pr_auc").asDouble()).isGreaterThanOrEqualTo(0.52);
  }

  private static JsonNode crab(String... split) {
    return predict(
        "train",
        data("crab/measurements.csv"),
        "--label=slowdown >= 1.2",
        "--where=aggressor <> 'none'",
        "--features=system,victim,aggressor,nodes,msg_bytes,burst_pause_s,burst_length_s",
        "--group=job",
        List.of(split));
  }

  private static JsonNode predict(Object... arguments) {
    Object[] line = ArrayUtils.insert(0, arguments, "predict");
    return JsonLines.parse(weft(ArrayUtils.add(line, "--format=json")).succeeded().out());
  }

  private static Path data(String file) {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), "errors", file);
  }
}
