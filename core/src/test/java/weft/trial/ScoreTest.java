package weft.trial;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoreTest {
  private static final String WAIT =
      "{'cause':'slow-host','severity':0.25,'origin':'real','ranks':[2,3],'wait_s':2}";
  private static final String HEALTHY = "{'cause':'none','severity':0,'origin':'simulated'}";

  @Test
  void passesRightFindings() throws IOException {
    Outcome wait = outcome(WAIT, "[{'cause':'slow-host','lost_s':2.15,'ranks':[3,2]}]");

    assertThat(new Score(List.of(wait, outcome(HEALTHY, "[]"))).passed).isTrue();
  }

  @Test
  void countsEachKindOfMistake() throws IOException {
    Score score =
        new Score(
            List.of(
                outcome(WAIT, "[{'cause':'slow-host','lost_s':2.3,'ranks':[2,3]}]"),
                outcome(WAIT, "[{'cause':'incast'},{'cause':'slow-host','lost_s':2,'ranks':[2]}]"),
                outcome(WAIT, "[]"),
                outcome(HEALTHY, "[{'cause':'small-io'}]"),
                outcome(HEALTHY, "[]")));

    assertThat(score.passed).isFalse();
    assertThat(score.lines)
        .contains(
            "real: first finding right: 1 of 3 (33.3%) MISSED",
            "real: waits measured within 10%: 1 of 3 (33.3%) MISSED",
            "real: waits blamed on the right ranks: 1 of 3 (33.3%) MISSED",
            "simulated: healthy runs with a finding: 1 of 2 (50.0%) MISSED",
            "| slow-host | incast | 0 | 1 | 0 | 0 |",
            "| none | small-io | 0 | 0 | 0 | 1 |");
  }

  private static Outcome outcome(String truth, String findings) throws IOException {
    ObjectMapper json = new ObjectMapper();
    return new Outcome(
        json.readTree(truth.replace('\'', '"')), json.readTree(findings.replace('\'', '"')));
  }
}
