package weft.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.topology.Samples.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.Fabric;

/** Against ibtracert on emulated fabrics, and counts taken from real ones by another program. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class ReferenceFabricsTest {
  private static final String SUBNET_0 =
      "real/plafrim2/ibnetdiscover-p-0000.txt real/plafrim2/ibroute-0000";

  private static Path data(String name) {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), "fabric", name);
  }

  private static Fabric fabric(String names) {
    return open(Arrays.stream(names.split(" "))
            .map(ReferenceFabricsTest::data)
            .toArray(Path[]::new))
        .fabric();
  }

  @Test
  void routesEqualEveryPathOfIbtracert() throws IOException {
    int paths = 0;
    try (Stream<Path> files = Files.walk(data("opensm"))) {
      for (Path traces : files.filter(file -> file.endsWith("ibtracert.txt")).toList()) {
        Samples.followsEveryPath(
            open(traces.resolveSibling("iblinkinfo.txt"), traces.resolveSibling("opensm-lfts.dump"))
                .fabric(),
            traces);
        paths +=
            Samples.followsEveryPath(
                open(
                        traces.resolveSibling("ibnetdiscover.txt"),
                        traces.resolveSibling("dump_fts.txt"))
                    .fabric(),
                traces);
      }
    }
    // As the last line of each file counts them.
    assertThat(paths).isEqualTo(4 * 142 + 2 * 329 + 3 * 408);
  }

  @ParameterizedTest
  @CsvSource({
    "real/ndr-dgx/ibnetdiscover.txt, 40, 582, 1114, 69",
    "real/avakas, 25, 281, 569, 0",
    "real/plafrim, 9, 125, 201, 0",
    SUBNET_0 + ", 7, 96, 155, 0",
    "real/stage-qdr, 8, 144, 192, 0"
  })
  void countsRealFabrics(String names, long switches, long adapters, long links, long unnamed) {
    FabricSummary summary = FabricSummary.of(fabric(names));

    assertThat(
            List.of(
                summary.switches(),
                summary.adapters(),
                (long) summary.links(),
                summary.unnamedAdapters()))
        .containsExactly(switches, adapters, links, unnamed);
  }

  @ParameterizedTest
  @CsvSource({
    "real/avakas, 576, 177, 332",
    "opensm/ft2/minhop, 64, 28, 28",
    "opensm/ft2/ftree/fault, 62, 24, 56",
    "opensm/ft2taper/ftree, 48, 80, 80",
    "opensm/ft3/ftree, 216, 45, 51",
    "opensm/ft3/minhop, 144, 51, 135",
    "opensm/ft3-1296, 5184, 972, 1278",
    // Computed routes are as even as those of OpenSM's fat-tree engine.
    "opensm/ft3/ftree/ibnetdiscover.txt, 216, 45, 51"
  })
  void countsRoutesPerLink(String names, long used, long fewest, long most) {
    LongSummaryStatistics routes = Samples.routesPerLink(fabric(names));

    assertThat(List.of(routes.getCount(), routes.getMin(), routes.getMax()))
        .containsExactly(used, fewest, most);
  }

  @Test
  void countsRoutesOnAnIrregularFabric() {
    LongSummaryStatistics routes = Samples.routesPerLink(fabric("real/plafrim"));

    assertThat(List.of(routes.getMin(), routes.getMax())).containsExactly(60L, 2646L);
  }

  @Test
  void crossesOneOrThreeSwitchesOnAvakasWithoutAWarning() {
    OpenFabric opened =
        open(data("real/avakas/ibroute-0000"), data("real/avakas/ibnetdiscover-p-0000.txt"));
    int hosts = opened.fabric().terminals().size();
    int[] pairsByLinks = new int[5];
    for (int pair = 0; pair < hosts * hosts; pair++) {
      pairsByLinks[opened.fabric().path(pair / hosts, pair % hosts).length] +=
          pair / hosts == pair % hosts ? 0 : 1;
    }
    assertThat(pairsByLinks).containsExactly(0, 0, 4660, 0, 74020);
    assertThat(opened.warnings()).isEmpty();
  }

  @Test
  void countsThePairsThatADamagedTableLoses() {
    assertThat(FabricSummary.of(fabric(SUBNET_0)).findings().get(0).count()).isEqualTo(2115);
  }
}
