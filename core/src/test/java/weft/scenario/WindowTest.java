package weft.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.scenario.Placement.Rule.RANDOM;
import static weft.scenario.Scenarios.job;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
  private static final long MIB = 1 << 20;
  private static final long MINUTE_NS = 60_000_000_000L;

  @ParameterizedTest
  @ValueSource(longs = {500_000, 730_000, 5_000_000})
  void aCheckpointsThroughputIsItsBytesOverItsPeriod(long periodNs) {
    Outcome dump = Trial.run(bursts(MIB, periodNs), job -> job.pattern().isIo()).get(1);

    assertThat(dump.bytesPerSecond()).isCloseTo(8e9 * MIB / periodNs, withinPercentage(0.1));
  }

  @Test
  void aRareCheckpointIsSeenDuringItsBurst() {
    Window window = Window.suiting(bursts(64 * MIB, MINUTE_NS));

    // Eight clients write to two servers of 12.5 bytes a nanosecond.
    assertThat((double) window.durationNs()).isCloseTo(4 * 64 * MIB / 12.5, withinPercentage(1));
    assertThat(window.startNs()).isLessThan(window.durationNs() / 100);
  }

  @Test
  void aShortRareBurstLeavesTimeForOneCycleOfTheOtherJob() {
    Outcome solver = Trial.run(bursts(4096, MINUTE_NS), job -> true).get(0);

    // Pauses vary, so the odd one of the 16 ranks begins twice or never.
    assertThat(solver.operations()).isBetween(14, 18);
  }

  private static Scenario bursts(long bytes, long periodNs) {
    return Scenarios.on(
        "fat-tree:radix=8,levels=2",
        2,
        job(Pattern.PAIRS, 16, MIB / 2, 500_000, RANDOM),
        job(Pattern.CHECKPOINT, 8, bytes, periodNs, RANDOM));
  }
}
