package weft.source.log;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import weft.source.LogHints;

@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class RealLogsTest {
  private static Path data(String name) {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), name);
  }

  @Test
  void countsTheLanlLogAsSortAndUniqDo() {
    Logs logs = Logs.read(LogHints.NONE, data("errors/lanl/HPC.log.gz"));

    assertThat(
            logs.events().stream().collect(groupingBy(r -> r.type() + " " + r.code(), counting())))
        .isEqualTo(
            Map.of(
                "link-error link-error", 4_910L,
                "other errors-remain", 94_433L,
                "link-recovery link-reset", 2_137L,
                "link-up link-ok", 2_034L,
                "hardware environment", 23_061L));
    assertThat(logs.warnings()).hasSize(2);
    assertThat(logs.warnings().get(0)).contains("59 of 433,490 lines", "50 like line 1 ");
    assertThat(logs.warnings().get(1)).contains("5,025 of 131,600 lines");
  }

  @Test
  void findsEachTrapOfARealOpenSmOnceAndNothingAmiss() {
    Logs three = Logs.read(Logs.IN_2025, data("fabric/opensm/ft3/minhop/fault/opensm.log"));
    Logs two = Logs.read(Logs.IN_2025, data("fabric/opensm/ft2/ftree/fault/opensm.log"));

    assertThat(three.summaries())
        .containsExactly("link-down 1 0x0000000000200001", "link-down 1 0x0000000000200013");
    assertThat(two.summaries())
        .containsExactly("link-down 1 0x0000000000200008", "other 1", "other 1");
    assertThat(three.warnings()).isEmpty();
    assertThat(two.warnings()).isEmpty();
  }
}
