package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.cli.Commands.weft;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayCommandTest {
  private static final Path RUN = Commands.HOME.resolve("examples/slow-rank/recorded.weft");

  @Test
  void onASlowFabricARecordedJobTakesAsLongAsItsBytesNeed() {
    Map<String, String> row =
        weft("replay", RUN, "--fabric", "fat-tree:radix=4,rate=1Mb/s", "--format", "csv")
            .csv()
            .get(0);

    // Each of two hosts sends two halos of 32 KiB in each of 60 steps.
    assertThat(Double.parseDouble(row.get("predicted_s")))
        .isCloseTo(60 * 2 * 32_768 * 8 / 1e6, withinPercentage(8));
    assertThat(Double.parseDouble(row.get("error"))).isBetween(-0.05, 0.05);
  }

  @Test
  void aMisspeltPlacementIsWrongUsage() {
    Outcome outcome = weft("replay", RUN, "--placement", "randon");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("contiguous, random");
  }

  @Test
  void adviseReadsARunAndMissesAWriter() {
    Outcome outcome = weft("advise", RUN);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("nothing to throttle");
  }
}
