package weft.source.capture.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.capture.mpi.Tables.Volume;
import weft.table.EndpointRow;
import weft.table.MessageRow;

/** The committed captures, whose README gives the expected values. */
class RecordedCapturesTest {
  private static final Path FIXTURES = Recording.fixtures();
  private static final String OPENIB = "mixed-openib-4-eager-rdma";
  private static final String DATAGRAMS = "mixed-ucx-4-ud";
  private static final String TWO_PER_NODE = "phases-ucx-8-2pernode";
  private static final String TO_SERVER = "10.77.0.17>10.77.0.18";
  private static final String TO_CLIENT = "10.77.0.18>10.77.0.17";

  @ParameterizedTest
  @ValueSource(strings = {OPENIB, DATAGRAMS, TWO_PER_NODE})
  void pairsEqualOpenMpisMonitoring(String name, @TempDir Path scratch) throws IOException {
    Tables tables = fixture(name).snapped(256).read(scratch);

    assertThat(tables.pairsOfJob("1")).isEqualTo(Recording.truth(FIXTURES, name));
    assertThat(tables.pairs()).isEqualTo(Recording.truth(FIXTURES, name));
    assertThat(tables.warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {OPENIB, TWO_PER_NODE})
  void findsRanksWithoutTheConnectionSetup(String name, @TempDir Path scratch) throws IOException {
    assertThat(fixture(name).withoutSetup().read(scratch).pairs())
        .isEqualTo(Recording.truth(FIXTURES, name));
  }

  @Test
  void namesTheHostsThatUcxNames(@TempDir Path scratch) throws IOException {
    assertThat(fixture(TWO_PER_NODE).read(scratch).endpoints.values())
        .filteredOn(endpoint -> endpoint.rank() != null)
        .extracting(EndpointRow::host)
        .containsExactly("node0", "node0", "node1", "node1", "node2", "node2", "node3", "node3");
  }

  @Test
  void tellsBarriersFromTheProgramsMessages(@TempDir Path scratch) throws IOException {
    Tables tables = fixture(TWO_PER_NODE).read(scratch);

    assertThat(tables.messages)
        .extracting(row -> row.kind() + " " + row.tag())
        .containsOnly("collective -16", "p2p 101", "p2p 202", "p2p 303");
  }

  @Test
  void keepsJobsApartThatFollowEachOtherOnTheSameNodes(@TempDir Path scratch) throws IOException {
    Tables tables =
        fixture(DATAGRAMS)
            .followedBy(fixture(TWO_PER_NODE))
            .followedBy(fixture(OPENIB))
            .read(scratch);

    assertThat(tables.pairsOfJob("1")).isEqualTo(Recording.truth(FIXTURES, DATAGRAMS));
    assertThat(tables.pairsOfJob("2")).isEqualTo(Recording.truth(FIXTURES, TWO_PER_NODE));
    assertThat(tables.pairsOfJob("3")).isEqualTo(Recording.truth(FIXTURES, OPENIB));
  }

  @ParameterizedTest
  @ValueSource(strings = {OPENIB, TWO_PER_NODE})
  void keepsEqualJobsApartThatRunAtOnceOnOtherNodes(String name, @TempDir Path scratch)
      throws IOException {
    Tables tables = fixture(name).alongside(fixture(name).inSubnet(1)).read(scratch);

    assertThat(tables.pairsOfJob("1")).isEqualTo(Recording.truth(FIXTURES, name));
    assertThat(tables.pairsOfJob("2")).isEqualTo(Recording.truth(FIXTURES, name));
  }

  @Test
  void saysWhenTheSnapLengthCutsTheHeaders(@TempDir Path scratch) throws IOException {
    assertThat(fixture(OPENIB).snapped(72).read(scratch).warnings)
        .anyMatch(warning -> warning.contains("headers were not captured"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsTheDataOfNvmeCommands(boolean setup, @TempDir Path scratch) throws IOException {
    Recording capture = fixture("nvmeof-rdma");
    Tables tables = (setup ? capture : capture.withoutSetup().snapped(128)).read(scratch);

    assertThat(tables.pairs())
        .containsExactly(
            entry(TO_SERVER, new Volume(80, 2_359_296)),
            entry(TO_CLIENT, new Volume(32 + 3, 2_097_152 + 12_288)));
    assertThat(tables.messages).extracting(MessageRow::kind).containsOnly("storage");
    assertThat(tables.warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsTheBulkDataOfNfs(boolean setup, @TempDir Path scratch) throws IOException {
    Recording capture = fixture("nfs42-rdma");
    Tables tables = (setup ? capture : capture.withoutSetup()).read(scratch);

    assertThat(tables.pairs()).hasSize(2).containsEntry(TO_SERVER, new Volume(80, 2_162_688));
    assertThat(tables.pairs()).extractingByKey(TO_CLIENT).returns(2_098_392L, Volume::bytes);
    assertThat(tables.pairs(row -> row.bytes() == 65_536))
        .containsExactly(entry(TO_CLIENT, new Volume(32, 2_097_152)));
    assertThat(tables.messages).extracting(MessageRow::kind).containsOnly("storage");
    assertThat(tables.warnings).isEmpty();
  }

  private static Recording fixture(String name) {
    return Recording.of(FIXTURES, name);
  }
}
