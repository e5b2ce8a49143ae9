package weft.phases;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On synthetic programs, without a database. */
class DetectorTest {
  @ParameterizedTest
  @CsvSource({"3, 1", "4, 1", "7, 1", "8, 2", "16, 4", "64, 1"})
  void dividesPhasesWithNoPauseExactlyToTheMessage(int ranks, int perAdapter) {
    SyntheticProgram program = new SyntheticProgram(ranks, perAdapter, 1);
    program.ringExchangeGather();

    List<Stretch> found = Detector.detect(program.sends());

    assertThat(names(found))
        .containsExactly("ring shift 1", "all-to-all " + ranks + " ranks", "all-to-one root 0");
    assertThat(found.stream().map(stretch -> stretch.occurrence().messages()))
        .isEqualTo(program.truth().stream().map(SyntheticProgram.Truth::messages).toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20})
  void takesASweepThroughTheShiftsForOneAllToAll(int messagesPerShift) {
    SyntheticProgram program = new SyntheticProgram(12, 1, 1);
    for (int i = 0; i < 100; i++) {
      program.shift(1, 100, 0);
    }
    for (int i = 0; i < 11 * messagesPerShift; i++) {
      program.shift(1 + i / messagesPerShift, 5000, 0);
    }

    assertThat(names(Detector.detect(program.sends())))
        .containsExactly("ring shift 1", "all-to-all 12 ranks");
  }

  @Test
  void findsPhasesOfOneRoundThatDifferInSize() {
    SyntheticProgram program = new SyntheticProgram(4, 1, 1);
    for (int cycle = 0; cycle < 3; cycle++) {
      for (int i = 0; i < 10; i++) {
        program.shift(1, 1000, 0);
      }
      for (int by = 1; by < 4; by++) {
        program.shift(by, 6000, 0);
      }
      program.step(rank -> 0, 30_000, 0);
    }

    assertThat(Recurrence.fold(Detector.detect(program.sends())))
        .map(each -> each.form().pattern().label() + " " + each.occurrences().size())
        .containsExactly("ring 3", "all-to-all 3", "all-to-one 3");
  }

  @ParameterizedTest
  @CsvSource({"3, 1", "4, 1", "9, 1", "16, 1", "16, 2"})
  void dividesACycleOfShortPhasesThatShareSizeAndTag(int ranks, int perAdapter) {
    SyntheticProgram program = new SyntheticProgram(ranks, perAdapter, 1);
    for (int cycle = 0; cycle < 4; cycle++) {
      program.ringExchangeGather(5, 3, 3, 1000);
    }

    assertThat(Detector.detect(program.sends()))
        .map(found -> found.form().pattern().label() + found.occurrence().messages())
        .isEqualTo(program.truth().stream().map(t -> t.pattern() + t.messages()).toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7})
  void followsARootThatTakesTurnsWithItsWorkers(int rounds) {
    SyntheticProgram program = new SyntheticProgram(5, 1, 1);
    for (int cycle = 0; cycle < 6; cycle++) {
      for (int i = 0; i < 4 * rounds; i++) {
        int worker = 1 + i % 4;
        program.step(rank -> rank == 0 ? worker : -1, 1000, 0);
      }
      for (int i = 0; i < rounds; i++) {
        program.step(rank -> 0, 1000, 0);
      }
    }

    assertThat(Recurrence.fold(Detector.detect(program.sends())))
        .map(each -> each.form().pattern().label() + " " + each.occurrences().size())
        .containsExactly("one-to-all 6", "all-to-one 6");
  }

  @Test
  void estimatesThePhasesOfAProgramThatHasAStrayMessage() {
    SyntheticProgram program = new SyntheticProgram(8, 1, 1);
    program.step(rank -> rank == 2 ? 5 : -1, 8, 0);
    program.ringExchangeGather();

    assertThat(Detector.detectByParsing(program.sends())).isEmpty();
    assertThat(names(Detector.detect(program.sends())))
        .endsWith("ring shift 1", "all-to-all 8 ranks", "all-to-one root 0");
  }

  @Test
  void callsTwoPartiesAPairThoughOneSeldomAnswers() {
    SyntheticProgram program = new SyntheticProgram(2, 1, 1);
    for (int i = 0; i < 60; i++) {
      int sender = i % 20 == 10 ? 1 : 0;
      program.step(rank -> rank == sender ? 1 - sender : -1, 4096, 0);
    }

    assertThat(names(Detector.detect(program.sends()))).containsExactly("pairs 1 pair 0 to 1");
  }

  @Test
  void keepsSmallReductionsWithinThePhaseThatMakesThem() {
    SyntheticProgram program = new SyntheticProgram(8, 1, 1);
    program.barrier();
    for (int i = 0; i < 50; i++) {
      program.shift(-1, 4000, 0);
      program.allreduce();
    }

    List<Stretch> found = Detector.detect(program.sends());

    assertThat(names(found)).containsExactly("sync", "ring shift -1");
    assertThat(found.get(1).occurrence().messages()).isEqualTo(50 * (8 + 8 * 3));
  }

  @Test
  void namesALoopOfNothingButSmallReductions() {
    SyntheticProgram program = new SyntheticProgram(8, 1, 1);
    for (int i = 0; i < 50; i++) {
      program.allreduce();
    }

    assertThat(names(Detector.detect(program.sends())))
        .containsExactly("butterfly 3 stages dissemination");
  }

  @ParameterizedTest
  @CsvSource({
    "4x2x2, true, false, stencil 4x2x2 periodic",
    "4x2x2, false, false, stencil 4x2x2",
    "2x2x2, true, false, stencil 2x2x2 periodic",
    "2x2, false, false, butterfly 2 stages",
    "3x5, false, true, stencil 3x5 diagonals",
    "4x4x4, true, true, 'stencil 4x4x4 periodic, diagonals'",
    "3x3x3x3, true, false, stencil 3x3x3x3 periodic",
    "6, false, false, stencil 6",
    "6, true, false, ring both ways",
    "3x3, true, true, all-to-all 9 ranks"
  })
  void namesTheGridOfAHaloExchange(String grid, boolean periodic, boolean diagonals, String name) {
    Halo halo = Halo.of(grid, periodic, diagonals);
    SyntheticProgram program = new SyntheticProgram(halo.ranks(), 1, 1);
    for (int i = 0; i < 10; i++) {
      halo.steps().forEach(step -> program.step(step, 1000, 0));
    }

    assertThat(names(Detector.detect(program.sends()))).containsExactly(name);
  }

  @Test
  void findsTheRightPhasesInMostRandomPrograms() {
    StringBuilder misses = new StringBuilder();

    assertThat(Accuracy.measure(0, 30, misses).named()).as("%s", misses).isGreaterThanOrEqualTo(26);
  }

  private static List<String> names(List<Stretch> stretches) {
    return stretches.stream()
        .map(Stretch::form)
        .map(form -> String.join(" ", form.pattern().label(), form.shape(), form.detail()).strip())
        .toList();
  }
}
