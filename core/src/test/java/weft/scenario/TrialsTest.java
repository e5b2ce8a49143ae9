package weft.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.scenario.Placement.Rule.RANDOM;
import static weft.scenario.Scenarios.job;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.WeftException;

class TrialsTest {
  private static final Job SOLVER = job(Pattern.PAIRS, 12, 65_536, 20_000, RANDOM);
  private static final Scenario MIXED =
      Scenarios.on(
              "fat-tree:radix=8,levels=2", 2, SOLVER, job(Pattern.WRITE, 12, 65_536, 0, RANDOM))
          .withWindow(new Window(50_000, 200_000));

  @Test
  void givesWhatTrialsGiveOneByOne() {
    try (Trials trials = new Trials(MIXED, done -> {})) {
      assertThat(trials.start(MIXED, List.of(7L, 3L)).outcomes())
          .containsExactly(
              Trial.run(MIXED.withSeed(7), job -> true), Trial.run(MIXED.withSeed(3), job -> true));
    }
  }

  @Test
  void runsAJobAloneOnceWhateverTheSilentOneWouldSend() {
    Scenario lighter = MIXED.withJobs(job -> job.equals(SOLVER) ? job : job.withLoad(12, 1, 999));
    List<Integer> progress = new ArrayList<>();
    try (Trials trials = new Trials(MIXED, progress::add)) {
      trials.start(MIXED, SOLVER::equals, List.of(1L));

      assertThat(trials.start(lighter, SOLVER::equals, List.of(1L, 2L)).outcomes().get(0).get(0))
          .isEqualTo(Trial.run(lighter, SOLVER::equals).get(0));
      assertThat(progress).containsExactly(1, 2);
    }
  }

  @Test
  void throwsWhatATrialThrew() {
    try (Trials trials = new Trials(MIXED, done -> {})) {
      Trials.Batch batch = trials.start(MIXED.withServers(Servers.NONE), List.of(1L));

      assertThatThrownBy(batch::outcomes)
          .isInstanceOf(WeftException.class)
          .hasMessageContaining("no servers");
    }
  }
}
