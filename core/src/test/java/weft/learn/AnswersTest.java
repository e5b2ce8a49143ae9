package weft.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import org.junit.jupiter.api.Test;

class AnswersTest {
  @Test
  void scoresAsWorkedOutFromTheDefinitionsWithTiedRowsTakenTogether() {
    Answers answers = new Answers(BitSet.valueOf(new long[] {0b0010011}));
    answers.add(
        new int[] {0, 1, 2, 3, 4, 5, 6}, new float[] {.9f, .6f, .6f, .5f, .3f, .2f, .1f}, 0.5);

    Scores scores = answers.scores();

    assertThat(scores.accuracy()).isEqualTo(4 / 7.0);
    assertThat(scores.precision()).isEqualTo(2 / 4.0);
    assertThat(scores.recall()).isEqualTo(2 / 3.0);
    assertThat(scores.balancedAccuracy()).isEqualTo((2 / 3.0 + 2 / 4.0) / 2);
    assertThat(scores.f1()).isEqualTo(4 / 7.0);
    assertThat(scores.prAuc()).isCloseTo((1 + 2 / 3.0 + 3 / 5.0) / 3, within(1e-12));
  }
}
