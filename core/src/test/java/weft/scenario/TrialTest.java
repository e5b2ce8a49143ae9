package weft.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.scenario.Placement.Rule.CONTIGUOUS;
import static weft.scenario.Placement.Rule.RANDOM;
import static weft.scenario.Scenarios.job;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.sim.Transfer;

class TrialTest {
  /** Eight hosts to a leaf. */
  private static final String TREE = "fat-tree:radix=16,pods=1";

  private static final long MIB = 1 << 20;
  private static final double MIB_NS = MIB / 12.5;

  @ParameterizedTest
  @CsvSource({
    "PAIRS, 8, 1",
    "PAIRS, 7, 1",
    "ALL_TO_ALL, 6, 5",
    "ALLREDUCE, 8, 3",
    "STENCIL, 8, 6",
    "STENCIL, 5, 2",
    "INCAST, 8, 7"
  })
  void onOneSwitchAnOperationTakesAsLongAsItsBytes(Pattern pattern, int nodes, int messages) {
    Outcome outcome = alone(Scenarios.on(TREE, 0, job(pattern, nodes, MIB, 5_000_000, CONTIGUOUS)));

    assertThat(outcome.meanNs()).isCloseTo(messages * MIB_NS, withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"ALL_TO_ALL, 5, 20", "ALLREDUCE, 6, 12", "STENCIL, 27, 162", "STENCIL, 1, 0"})
  void anOperationHasItsTextbookCountOfMessages(Pattern pattern, int nodes, int messages) {
    List<Transfer> first = new ArrayList<>();
    Observer observer =
        new Observer() {
          @Override
          public void transfer(int job, int operationNumber, Transfer transfer) {
            if (operationNumber == 0) {
              first.add(transfer);
            }
          }
        };

    new Trial(Scenarios.on(TREE, 0, job(pattern, nodes, 8, 1000, RANDOM)), job -> true, observer)
        .finish();

    assertThat(first).hasSize(messages);
  }

  @ParameterizedTest
  @CsvSource({"WRITE", "READ"})
  void eagerClientsGetTheServersWholeRate(Pattern pattern) {
    Outcome outcome = alone(Scenarios.on(TREE, 1, job(pattern, 8, MIB, 1000, CONTIGUOUS)));

    assertThat(outcome.bytesPerSecond()).isCloseTo(12.5e9, withinPercentage(2));
    assertThat(outcome.meanNs()).isCloseTo(8 * MIB_NS, withinPercentage(2));
  }

  @Test
  void aThrottledJobGetsItsRate() {
    Job writers = job(Pattern.WRITE, 8, MIB, 0, CONTIGUOUS).withRate(5e8);

    assertThat(alone(Scenarios.on(TREE, 1, writers)).bytesPerSecond())
        .isCloseTo(4e9, withinPercentage(1));
  }

  @Test
  void aRareCheckpointIsMeasuredWithoutWaitingForTheNext() {
    Job checkpoint = job(Pattern.CHECKPOINT, 8, MIB, 600_000_000_000L, CONTIGUOUS);

    Outcome outcome =
        alone(Scenarios.on(TREE, 1, checkpoint, job(Pattern.PAIRS, 8, MIB, 0, RANDOM)));

    assertThat(outcome.operations()).isEqualTo(8);
    assertThat(outcome.p99Ns()).isCloseTo(8 * MIB_NS, withinPercentage(1));
  }

  /**
   * CODES gives 145.9 and 346.0 µs for one draw of this case, whose MPI time moves by 30% with the
   * draw.
   */
  @Test
  void saturatedServersSlowMpiAsInCodes() {
    Scenario scenario =
        Scenarios.on(
            "fat-tree:radix=36,pods=4",
            72,
            job(Pattern.PAIRS, 612, MIB / 2, 500_000, RANDOM),
            job(Pattern.WRITE, 612, MIB / 2, 10_000, RANDOM));

    List<Outcome> together = Trial.run(scenario, job -> true);

    assertThat(together.get(0).meanNs()).isCloseTo(145_900, withinPercentage(30));
    assertThat(together.get(1).meanNs()).isCloseTo(346_000, withinPercentage(3));
  }

  private static Outcome alone(Scenario scenario) {
    return Trial.run(scenario, scenario.jobs().get(0)::equals).get(0);
  }
}
