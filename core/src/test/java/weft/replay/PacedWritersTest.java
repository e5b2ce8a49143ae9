package weft.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.replay.Script.MB;
import static weft.replay.Script.MS;
import static weft.replay.Script.US;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.advise.RateAdvice;
import weft.run.Dataset;

class PacedWritersTest {
  @TempDir private Path folder;

  @Test
  void aRateBelowTheLinksEmptiesTheQueueThatDelaysShortMessages() {
    Script script = new Script("a", "b");
    script.pingPong(100, 8, 50 * US);
    script.compute(US, 0, 1);
    for (int trip = 0; trip < 50; trip++) {
      script.send(0, 1, 8, 2 * MS + 50 * US);
      script.send(1, 0, 8, 50 * US);
    }
    script.writer(10 * MS + US, 120 * MS + US, 100e6);

    try (Dataset data = script.open(folder)) {
      PacedWriters writers = new PacedWriters(data, null);
      RateAdvice.Rate rate = RateAdvice.of(writers, 0.18).first().orElseThrow();

      assertThat(writers.unchanged().jobSeconds()).isCloseTo(0.115, withinPercentage(3));
      assertThat(rate.bytesPerSecond()).isBetween(82 * MB, 95 * MB);
      assertThat(rate.ioLoss()).isCloseTo(1 - rate.bytesPerSecond() / 100e6, within(0.01));
      assertThat(rate.jobSeconds()).isCloseTo(150 * 100e-6, withinPercentage(5));
      assertThat(writers.hosts()).containsExactly("dumper");
    }
  }

  @Test
  void aJobThatNeedsTheLinkGainsWhatTheWriterGivesUp() {
    // They share 100 MB/s equally once the writer begins.
    Script script = new Script("a", "b");
    script.send(0, 1, 2 * MB, 20 * MS);
    script.compute(US, 0, 1);
    for (int message = 0; message < 4; message++) {
      script.send(0, 1, 2 * MB, 40 * MS);
    }
    script.writer(20 * MS + US, 180 * MS + US, 50e6);

    try (Dataset data = script.open(folder)) {
      PacedWriters writers = new PacedWriters(data, null);

      assertThat(writers.aloneSeconds()).isCloseTo(0.1, withinPercentage(2));
      assertThat(writers.at(20e6).jobSeconds()).isCloseTo(0.02 + 8e6 / 80e6, withinPercentage(3));
    }
  }

  @Test
  void aWriterThatDoesNoHarmGetsNoRate() {
    Script script = new Script("a", "b");
    script.pingPong(200, 8, 50 * US);
    script.writer(10 * MS, 20 * MS, 500e6);

    try (Dataset data = script.open(folder)) {
      assertThat(RateAdvice.of(new PacedWriters(data, null), 0.18).rates()).isEmpty();
    }
  }

  @Test
  void withoutAWriterItSaysHowToRecordOne() {
    Script script = new Script("a", "b");
    script.pingPong(1, 8, 50 * US);

    try (Dataset data = script.open(folder)) {
      assertThatThrownBy(() -> new PacedWriters(data, null))
          .hasMessageContaining("record the writer too");
    }
  }
}
