package weft.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.topology.Samples.FT2;
import static weft.topology.Samples.FT2_FAULT;
import static weft.topology.Samples.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.FatTree;
import weft.topology.Finding.Kind;

class FabricSummaryTest {
  private static final Path PORTS = FT2.resolve("ibnetdiscover-p.txt.xz");
  private static final Path TABLES = FT2.resolve("dump_fts.txt.xz");

  @TempDir Path folder;

  @Test
  void countsAHealthyFabricAndFindsNothing() {
    assertThat(FabricSummary.of(open(FT2).fabric()))
        .isEqualTo(new FabricSummary(12, 32, 64, 2, 1.0, 32, 0, true, List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "radix=8,pods=2 | 3 | 1",
        "radix=12,pods=3,taper=2 | 3 | 2",
        "radix=8,levels=2,taper=3 | 2 | 3"
      })
  void findsNothingInAGeneratedTree(String spec, int levels, double taper) {
    FabricSummary summary = FabricSummary.of(FatTree.parse("fat-tree:" + spec));

    assertThat(summary.findings()).isEmpty();
    assertThat(summary.levels()).isEqualTo(levels);
    assertThat(summary.oversubscription()).isEqualTo(taper);
  }

  @Test
  void namesAMissingLink() {
    assertThat(FabricSummary.of(open(FT2_FAULT).fabric()).findings())
        .flatExtracting(Finding::places)
        .containsExactly("leaf01 has 0 of 1 to spine00");
  }

  @Test
  void countsThePairsThatOldTablesSendIntoADeadLink() {
    Finding first =
        FabricSummary.of(open(FT2_FAULT.resolve("iblinkinfo.txt.xz"), TABLES).fabric())
            .findings()
            .get(0);

    assertThat(first.kind()).isEqualTo(Kind.UNREACHABLE);
    assertThat(first.count()).isEqualTo(2 * 28);
  }

  @Test
  void tellsANarrowLinkFromASlowOne() throws IOException {
    String edited =
        Samples.text(PORTS)
            .lines()
            .map(line -> line.contains("cn003") ? line.replace("4x SDR", "1x QDR") : line)
            .map(
                line ->
                    line.contains("leaf02") && line.contains("spine01")
                        ? line
                        : line.replace("SDR", "QDR"))
            .collect(Collectors.joining("\n"));

    assertThat(findings(edited, TABLES))
        .extracting(Finding::text)
        .containsExactly(
            "1 narrow host link, only 1x wide, where 4x is usual: cn003 mlx5_0[1] -> leaf00[4]",
            "1 slow switch link, at SDR (2 Gb/s a lane), where QDR (8 Gb/s a lane) is usual: leaf02[6] -> spine01[3]");
  }

  @Test
  void findsATableThatCrowdsOneUplink() throws IOException {
    String dump = Samples.text(TABLES);
    int second = dump.indexOf("Unicast", 1);
    String crowded =
        dump.substring(0, second).replaceAll(" 00[678] :", " 005 :") + dump.substring(second);

    Finding finding = findings(crowded, PORTS).get(0);
    assertThat(finding.kind()).isEqualTo(Kind.UNBALANCED);
    // Each other leaf gets 16 routes more by spine00, and 4 fewer by each spine than the usual 28.
    assertThat(finding.places())
        .hasSize(8)
        .startsWith(
            "the 4 links up from leaf07 carry 0 to 112 routes each",
            "the 4 links down to leaf00 carry 24 to 40 routes each");
  }

  @Test
  void keepsALeafWhoseHostsAreOffAtItsLevel() throws IOException {
    String edited =
        Samples.text(PORTS)
            .lines()
            .filter(line -> !line.contains("'oss"))
            .collect(Collectors.joining("\n"));

    assertThat(
            FabricSummary.of(open(Files.writeString(folder.resolve("p"), edited)).fabric())
                .levels())
        .isEqualTo(2);
  }

  private List<Finding> findings(String text, Path other) throws IOException {
    return FabricSummary.of(open(Files.writeString(folder.resolve("edited"), text), other).fabric())
        .findings();
  }
}
