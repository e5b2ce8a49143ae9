package weft.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.topology.Samples.FT2;
import static weft.topology.Samples.FT2_FAULT;
import static weft.topology.Samples.followsEveryPath;
import static weft.topology.Samples.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.fabric.Node;
import weft.fabric.Terminal;
import weft.run.TestRuns;

class OpenFabricTest {
  private static final Path WIRING = FT2.resolve("ibnetdiscover.txt.xz");
  private static final Path TABLES = FT2.resolve("dump_fts.txt.xz");
  private static final Path TRACES = FT2.resolve("ibtracert.txt.xz");
  private static final int TRACED = 142;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "ibnetdiscover.txt, dump_fts.txt",
    "ibnetdiscover-p.txt, opensm-lfts.dump",
    "iblinkinfo.txt, opensm-lfts.dump",
    "iblinkinfo-l.txt, dump_fts.txt"
  })
  void routesAsIbtracertDoesFromEveryFormat(String wiring, String tables) {
    OpenFabric opened = open(FT2.resolve(tables + ".xz"), FT2.resolve(wiring + ".xz"));

    assertThat(opened.warnings()).isEmpty();
    assertThat(followsEveryPath(opened.fabric(), TRACES)).isEqualTo(TRACED);
    assertThat(opened.fabric().channels())
        .hasSize(128)
        .allMatch(c -> c.bitsPerSecond() == 8_000_000_000L);
  }

  @ParameterizedTest
  @CsvSource({
    "ibnetdiscover.txt, SDR, HDR, 200",
    "ibnetdiscover.txt, SDR, NDR, 400",
    "iblinkinfo.txt, 2.5 Gbps, 53.125 Gbps, 200",
    "iblinkinfo.txt, 2.5 Gbps, 106.25 Gbps, 400"
  })
  void knowsTheNewerSpeeds(String file, String old, String speed, long gbps) throws IOException {
    OpenFabric opened =
        open(write(Samples.text(FT2.resolve(file + ".xz")).replace(old, speed)), TABLES);

    assertThat(opened.warnings()).isEmpty();
    assertThat(opened.fabric().channels())
        .hasSize(128)
        .allMatch(c -> c.bitsPerSecond() == gbps * 1_000_000_000);
  }

  @Test
  void passesOverCommentsBesideAndWithinABlock() throws IOException {
    String commented =
        Samples.text(WIRING).replaceAll("(?m)^Ca\\t.*\n", "# rack 4\n$0  # new cable\n");

    OpenFabric opened = open(write(commented), TABLES);

    assertThat(commented).contains("# rack 4");
    assertThat(opened.warnings()).isEmpty();
    assertThat(followsEveryPath(opened.fabric(), TRACES)).isEqualTo(TRACED);
  }

  @Test
  void routesAroundADeadLinkAsIbtracertDoes() {
    assertThat(followsEveryPath(open(FT2_FAULT).fabric(), FT2_FAULT.resolve("ibtracert.txt.xz")))
        .isEqualTo(TRACED);
  }

  @Test
  void keepsItsRoutesThroughARun() {
    Path run =
        TestRuns.write(
            folder.resolve("f.weft"), sink -> FabricRows.write(open(FT2).fabric(), sink));

    assertThat(followsEveryPath(open(run).fabric(), TRACES)).isEqualTo(TRACED);
  }

  @Test
  void computesEvenRoutesWithoutTablesAndSaysSo() {
    OpenFabric opened = open(WIRING);

    assertThat(opened.fabric().hasTables()).isFalse();
    assertThat(opened.warnings()).singleElement().asString().contains("computed");
    // 4 hosts times 28 others, over 4 uplinks.
    assertThat(LinkLoad.ofRoutes(opened.fabric(), false))
        .hasSize(64)
        .allMatch(l -> l.routes() == 28);
  }

  @Test
  void computesTheTablesThatACutOffDumpLacks() throws IOException {
    String dump = Samples.text(TABLES);
    OpenFabric opened = open(WIRING, write(dump.substring(0, dump.indexOf("0x002c", 4000) + 8)));

    assertThat(String.join("\n", opened.warnings()))
        .contains("skipped 1 line", "closing line", "10 of 12 switches");
  }

  @Test
  void doesNotMixTwoMomentsOfAFabric() {
    OpenFabric opened = open(WIRING, FT2_FAULT.resolve("iblinkinfo.txt.xz"));

    assertThat(opened.fabric().channels()).hasSize(128);
    assertThat(opened.warnings()).anyMatch(warning -> warning.contains("other links"));
  }

  @Test
  void asksForTheWiringWhenGivenOnlyTables() {
    assertThatThrownBy(() -> open(TABLES)).hasMessageContainingAll("dump_fts.txt", "ibnetdiscover");
  }

  @Test
  void tellsHostsTheirAdaptersAndVendorDefaultsApart() throws IOException {
    Path wiring =
        write(
            """
            SW 1 1 0xa0 4x HDR - CA 9 1 0x11 ( 'MF0;sw #1' - 'gpu1.site mlx5_0' )
            SW 1 2 0xa0 2x NDR - CA 7 1 0x21 ( 'MF0;sw #1' - 'gpu1.site mlx5_1' )
            SW 1 3 0xa0 4x QDR - CA 6 1 0x31 ( 'MF0;sw #1' - 'oss mlx4_0' )
            SW 1 4 0xa0 4x QDR - CA 5 2 0x32 ( 'MF0;sw #1' - 'oss mlx4_0' )
            SW 1 5 0xa0 4x EDR - CA 4 1 0x41 ( 'MF0;sw #1' - 'MT4119 ConnectX5   Mellanox Technologies' )
            SW 1 6 0xa0 4x QDR                              'MF0;sw #1'
            SW 1 7 0xa0 4x ???                              'MF0;sw #1'
            SW 1 41 0xa0 4x HDR - CA 3 1 0xa8 ( 'MF0;sw #1' - 'Mellanox Technologies Aggregation Node' )
            """);
    Fabric fabric = open(wiring, write("# ours\n0x00a0 \"top\" # rack 1\n")).fabric();

    assertThat(fabric.hosts()).containsExactly("0x0000000000000041", "gpu1.site", "oss");
    assertThat(fabric.nodes()).hasSize(6).first().extracting(Node::name).isEqualTo("top");
    assertThat(cable(fabric, "GPU1").bitsPerSecond()).isEqualTo(200_000_000_000L);
    assertThat(cable(fabric, "gpu1").peerPort()).isEqualTo(2);
    assertThat(cable(fabric, "gpu1:mlx5_0").peerPort()).isEqualTo(1);
    assertThat(cable(fabric, "oss:mlx4_0").peerPort()).isEqualTo(4);
    assertThat(cable(fabric, "oss:mlx4_0:1").bitsPerSecond()).isEqualTo(32_000_000_000L);
    assertThatThrownBy(() -> fabric.terminal("oss:ib9")).hasMessageContaining("mlx4_0:2, mlx4_0:1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SwitchName=a Nodes=n[08-09]\nswitchname=b\tNODES=n10, \\\n n11 # two\nSwitchName=top Switches=a,b",
        """
        SwitchName=a Level=0 LinkSpeed=1 Nodes=n[08-09]\r
        SwitchName=b Level=0 Nodes=n[10-11]\r
        SwitchName=top Level=1 LinkSpeed=1 Nodes=n[08-11] Switches=a,b\r
        """
      })
  void readsSlurmsTreeAsTypedOrAsScontrolPrintsIt(String conf) throws IOException {
    Fabric fabric = open(write(conf)).fabric();

    assertThat(fabric.terminals())
        .extracting(Terminal::host)
        .containsExactly("n08", "n09", "n10", "n11");
    assertThat(Hop.between(fabric, fabric.terminal("n08"), fabric.terminal("n11")))
        .extracting(Hop::node)
        .containsExactly("a", "top", "b");
  }

  @Test
  void addsNoRootAboveSeparateSlurmTrees() throws IOException {
    Fabric fabric = open(write("SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n[3-5]")).fabric();

    assertThat(FabricSummary.of(fabric).findings()).extracting(Finding::count).containsExactly(12L);
    assertThatThrownBy(() -> Hop.between(fabric, fabric.terminal("n1"), fabric.terminal("n3")))
        .hasMessageContaining("no cables");
  }

  @Test
  void namesTheLineOfAMistakeInSlurmsTree() throws IOException {
    Path conf = write("SwitchName=a Nodes=n1\n\nSwitchName=b Nodes=n[2-999999999]");

    assertThatThrownBy(() -> open(conf)).hasMessageContainingAll("line 3", "more than");
  }

  private static Channel cable(Fabric fabric, String name) {
    return fabric.channels().get(fabric.terminal(name).channel());
  }

  private Path write(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "fabric", ".txt"), text);
  }
}
