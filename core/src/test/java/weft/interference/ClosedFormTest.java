package weft.interference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weft.scenario.Placement.Rule.CONTIGUOUS;
import static weft.scenario.Scenarios.job;

import org.junit.jupiter.api.Test;
import weft.scenario.Job;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Scenarios;
import weft.scenario.Servers;

class ClosedFormTest {
  /** At 12.5 bytes a nanosecond, a request takes 40 us. */
  private static final long BYTES = 500_000;

  /** Three switches each hold a packet of 4,096 bytes, and take 90 ns. */
  private static final long LATENCY_NS = 1253;

  @Test
  void isClientsPerServerTimesARequestLessItsIdleTime() {
    assertThreshold(two(io(Pattern.WRITE, 12)), 6 * 40_000 - 40_000 - LATENCY_NS);
  }

  @Test
  void aCheckpointsIsTheLengthOfItsBurst() {
    assertThreshold(two(io(Pattern.CHECKPOINT, 12)), 6 * 40_000);
  }

  @Test
  void slowServersHoldUpWritesOnly() {
    Servers slow = new Servers(2, Placement.Rule.OWN_LEAVES, 1.25e9);

    assertThreshold(two(io(Pattern.WRITE, 4)).withServers(slow), 2 * 400_000 - 40_000 - LATENCY_NS);
    assertThreshold(two(io(Pattern.READ, 4)).withServers(slow), 40_000 - LATENCY_NS - 3 * 90);
  }

  @Test
  void writersAddUpButReadersGoTheOtherWay() {
    assertThreshold(
        two(io(Pattern.WRITE, 4), io(Pattern.WRITE, 8), io(Pattern.READ, 8)),
        6 * 40_000 - 40_000 - LATENCY_NS);
  }

  @Test
  void thereIsNoneIfTheServersKeepUp() {
    assertThat(new ClosedForm(two(io(Pattern.WRITE, 2))).thresholdNs()).isNull();
    assertThat(new ClosedForm(two(io(Pattern.WRITE, 12).withRate(2e9))).thresholdNs()).isNull();
  }

  private static void assertThreshold(Scenario scenario, long expectedNs) {
    assertThat(new ClosedForm(scenario).thresholdNs()).isCloseTo(expectedNs, within(1L));
  }

  private static Job io(Pattern pattern, int nodes) {
    return job(pattern, nodes, BYTES, 7000, CONTIGUOUS);
  }

  private static Scenario two(Job... jobs) {
    return Scenarios.on("fat-tree:radix=8,levels=2", 2, jobs);
  }
}
