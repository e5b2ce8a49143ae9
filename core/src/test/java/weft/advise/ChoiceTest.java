package weft.advise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weft.advise.Choice.Verdict;
import weft.scenario.Scenarios;

class ChoiceTest {
  @Test
  void theEasierOfTwoEqualGainsComesFirst() {
    List<Choice> ranked =
        Choice.ranked(
            List.of(
                gain(Kind.SERVER_PLACEMENT, 0, 3.0, 3.1, 3.2),
                gain(Kind.THROTTLING, 0.1, 3.1, 3.0, 3.1),
                gain(Kind.JOB_PLACEMENT, 0, 1.5, 1.6, 1.5)),
            0.18);

    assertThat(ranked)
        .extracting(choice -> choice.gain().plan().name())
        .containsExactly("throttling", "server-placement", "job-placement");
    assertThat(ranked).extracting(Choice::tier).containsExactly(1, 1, 2);
  }

  @Test
  void neitherACostlyNorAnUnsteadyGainIsAdvised() {
    List<Choice> ranked =
        Choice.ranked(
            List.of(gain(Kind.THROTTLING, 0.19, 5.0, 5.0, 5.1), gain(Kind.LANE, 0, 0.7, 2.0, 1.0)),
            0.18);

    assertThat(ranked)
        .extracting(Choice::verdict)
        .containsExactly(Verdict.NO_GAIN, Verdict.TOO_COSTLY);
    assertThat(ranked).extracting(Choice::apply).allMatch(text -> text.startsWith("not advised"));
  }

  private static Gain gain(Kind kind, double loss, double one, double two, double three) {
    Plan plan =
        new Plan(Scenarios.on("fat-tree:radix=4", 0), List.of(kind), List.of("do it"), Map.of());
    return new Gain(plan, (one + two + three) / 3, loss, List.of(one, two, three));
  }
}
