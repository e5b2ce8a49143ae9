package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.RunWriter;
import weft.table.EndpointRow;
import weft.table.MessageRow;

class FabricCommandTest {
  private static final Path FAULTY =
      Commands.HOME.resolve("core/src/test/resources/fabric/ft2-fault");

  /** Four leaves of two hosts; odd destinations go by spine01. */
  private static final String TREE = "fat-tree:radix=4,levels=2";

  @TempDir Path folder;

  @Test
  void summarisesAnImportedFabricAsItsFiles() throws IOException {
    Path run = folder.resolve("site.weft");
    weft("import", FAULTY, "-o", run).succeeded();
    String json = weft("fabric", "summary", run, "--format=json").succeeded().out();

    assertThat(json).isEqualTo(weft("fabric", "summary", FAULTY, "--format=json").out());
    JsonNode summary = new ObjectMapper().readTree(json);
    assertThat(List.of("switches", "adapters", "links", "levels", "oversubscription"))
        .map(key -> summary.get(key).asText())
        .containsExactly("12", "32", "63", "2", "1.333");
    assertThat(summary.at("/findings/0/kind").asText()).isEqualTo("missing");
  }

  @Test
  void printsARowForEachSwitchOfARoute() {
    assertThat(
            weft("fabric", "route", TREE, "--src=node00", "--dst=node07", "--format=csv")
                .out()
                .lines())
        .containsExactly(
            "hop,node,in_port,out_port", "1,leaf00,1,4", "2,spine01,1,4", "3,leaf03,4,2");
  }

  @Test
  void namesAnUnknownHost() {
    Outcome outcome = weft("fabric", "route", TREE, "--src=node00", "--dst=oss1");

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains("'oss1'", "node07");
  }

  @Test
  void countsTheRoutesOfHostLinksOnRequest() {
    assertThat(weft("fabric", "load", TREE, "--host-links", "--format=csv").csv())
        .hasSize(32)
        .allSatisfy(
            row ->
                assertThat(row)
                    .containsEntry("routes", row.toString().contains("spine") ? "6" : "7"));
  }

  @Test
  void showsTheLinkThatTwoJobsShareAndWhatItLeftOut() {
    job("a", "node00", "node03", 1000);
    job("b", "node01.site", "node05", 500);
    job("c", "node01", "elsewhere", 64);
    Outcome outcome = weft("fabric", "load", TREE, "--run", folder, "--shared", "--format=csv");

    assertThat(outcome.succeeded().out().lines().skip(1))
        .containsExactly("leaf00,4,spine01,1,100000000000,6,1500,0.00000012,2,a b");
    assertThat(outcome.err()).contains("64 B", "elsewhere");
  }

  @Test
  void laysTheCollectivesOfARecordedJobOnTheLinks() throws IOException {
    Path run = Commands.HOME.resolve("core/src/test/resources/format-1/exchange.weft");
    Path conf = Files.writeString(folder.resolve("topology.conf"), "SwitchName=s Nodes=node[1-2]");
    String between =
        weft("matrix", run, "--by=host", "--format=csv").csv().stream()
            .filter(row -> "node1".equals(row.get("src")) && "node2".equals(row.get("dst")))
            .map(row -> row.get("bytes"))
            .findFirst()
            .orElseThrow();

    assertThat(weft("fabric", "load", conf, "--run", run, "--format=csv").csv())
        .anySatisfy(
            row -> assertThat(row).containsEntry("node", "node1").containsEntry("bytes", between));
  }

  private void job(String name, String from, String to, long bytes) {
    try (RunWriter run =
        RunWriter.create(folder.resolve(name + ".weft"), List.of(), Map.of(), false)) {
      run.addSource(
          "synthetic",
          List.of(),
          "",
          sink -> {
            sink.add(new EndpointRow(0, "1", 0, from, null, null, null, null, null, null, null));
            sink.add(new EndpointRow(1, "1", 1, to, null, null, null, null, null, null, null));
            sink.add(
                new MessageRow(
                    0, 1, 0L, 1L, 1, bytes, 0, null, "p2p", "logical", null, null, null, null));
          });
      run.commit();
    }
  }
}
