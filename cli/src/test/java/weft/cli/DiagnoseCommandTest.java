package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The example is a real run: in 60 steps, rank 2 of 4 sleeps 25 ms where the others sleep 10. */
class DiagnoseCommandTest {
  private static final Path RUN =
      Path.of(System.getProperty("weft.home"), "examples/slow-rank/recorded.weft");
  private static final double PLANTED_S = 60 * 0.015 * 3 / 4;
  private static final String COLUMNS =
      "cause,lost_s,share,ranks,hosts,start_s,end_s,confidence,evidence,advice";

  @Test
  void jsonHasTheFindingsAndEachRanksTime() throws IOException {
    JsonNode all =
        new ObjectMapper().readTree(weft("diagnose", RUN, "--format=json").succeeded().out());

    assertThat(all.get("findings")).hasSize(1);
    JsonNode finding = all.get("findings").get(0);
    assertThat(finding.fieldNames()).toIterable().containsExactly(COLUMNS.split(",", -1));
    assertThat(finding.get("cause").asText()).isEqualTo("load-imbalance");
    assertThat(finding.get("ranks").toString()).isEqualTo("[2]");
    assertThat(finding.get("lost_s").asDouble()).isBetween(0.95 * PLANTED_S, 1.05 * PLANTED_S);
    assertThat(all.get("healthy").asBoolean(true)).isFalse();
    assertThat(all.get("time_split")).hasSize(4);
    assertThat(all.at("/wait_origins/0/site").asText()).contains("halo.c");
  }

  @Test
  void csvHasARowForEachFinding() {
    assertThat(weft("diagnose", RUN, "--format=csv").succeeded().out())
        .startsWith(COLUMNS + "\nload-imbalance,")
        .hasLineCount(2);
  }

  @Test
  void splitsNoTimeOfACapture() {
    Path capture = Commands.HOME.resolve("examples/tour/roce.pcap.gz");

    assertThat(weft("diagnose", capture).succeeded().out()).doesNotContain("compute");
  }

  @Test
  void theTableLeadsWithTheFindingAndNamesTheLine() {
    String out = weft("diagnose", RUN).succeeded().out();

    assertThat(out).containsSubsequence("1. load-imbalance", "rank 2", "halo.c:23", "compute");
    assertThat(out.lines()).allMatch(line -> line.length() <= 100);
  }
}
