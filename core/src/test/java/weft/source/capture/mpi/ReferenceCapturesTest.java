package weft.source.capture.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import weft.run.Dataset;
import weft.source.capture.mpi.Tables.Volume;
import weft.table.MessageRow;
import weft.traffic.Selection;
import weft.traffic.Traffic;

/** Every supplied capture against its independent truth, whole and impaired. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class ReferenceCapturesTest {
  private static final String TRUTH = ".truth.tsv";

  private static Path softRoce() {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), "packets", "softroce");
  }

  static List<String> mpiCaptures() throws IOException {
    try (Stream<Path> files = Files.list(softRoce())) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(TRUTH))
          .map(name -> name.replace(TRUTH, ""))
          .sorted()
          .toList();
    }
  }

  static List<String> connectedCaptures() throws IOException {
    return mpiCaptures().stream().filter(name -> !name.endsWith("-ud")).toList();
  }

  @ParameterizedTest
  @MethodSource("mpiCaptures")
  void matrixEqualsOpenMpisMonitoring(String name) throws IOException {
    assertThat(matrix(softRoce().resolve(name + ".pcap.gz"))).isEqualTo(truth(name));
  }

  @ParameterizedTest
  @CsvSource({"mg-S-openib-8, native-ib-erf", "phases-ucx-4, native-ib-dlt247"})
  void matrixOfNativeInfiniBandEqualsIt(String name, String form) throws IOException {
    Path file = softRoce().resolveSibling("derived").resolve(name + "." + form + ".pcap.gz");

    assertThat(matrix(file)).isEqualTo(truth(name));
  }

  @ParameterizedTest
  @MethodSource("mpiCaptures")
  void aSnapLengthOf128Suffices(String name, @TempDir Path scratch) throws IOException {
    assertThat(capture(name).snapped(128).read(scratch).pairs()).isEqualTo(truth(name));
  }

  @ParameterizedTest
  @MethodSource("connectedCaptures")
  void findsRanksWithoutTheConnectionSetup(String name, @TempDir Path scratch) throws IOException {
    assertThat(capture(name).withoutSetup().read(scratch).pairsOfJob("1")).isEqualTo(truth(name));
  }

  /** The whole capture is the oracle here, since the tests above hold it to the truth. */
  @ParameterizedTest
  @MethodSource("mpiCaptures")
  void aPartOfACaptureNamesNoWrongRank(String name, @TempDir Path scratch) throws IOException {
    Recording capture = capture(name);
    Tables whole = capture.read(scratch);
    Map<Long, MessageRow> byTime = new HashMap<>();
    whole.messages.forEach(row -> byTime.put(row.sendNs(), row));
    for (Recording impaired :
        List.of(
            capture.part(0, 0.5),
            capture.part(0.5, 1),
            capture.part(0.2, 0.3),
            capture.part(0.6, 0.7),
            capture.seenBy(11),
            capture.seenBy(12).part(0.3, 1))) {
      Tables part = impaired.read(scratch);
      assertThat(part.messages).isNotEmpty();
      // The rest of a transfer whose start was cut off can only be shown as plain RDMA.
      for (MessageRow row : part.messages.stream().filter(each -> each.tag() != null).toList()) {
        MessageRow original = byTime.get(row.sendNs());
        if (original != null) {
          assertThat(part.endpoint(row.src()).rank())
              .isIn(null, whole.endpoint(original.src()).rank());
          assertThat(part.endpoint(row.dst()).rank())
              .isIn(null, whole.endpoint(original.dst()).rank());
        }
      }
    }
  }

  @Test
  void tellsAllJobsApartWhenTheyRunInTurnOnTheSameNodes(@TempDir Path scratch) throws IOException {
    List<String> names = mpiCaptures();
    Tables tables =
        names.stream()
            .map(name -> capture(name).snapped(256))
            .reduce(Recording::followedBy)
            .orElseThrow()
            .read(scratch);

    for (int i = 0; i < names.size(); i++) {
      assertThat(tables.pairsOfJob("" + (i + 1))).as(names.get(i)).isEqualTo(truth(names.get(i)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "write-ecn, 10.77.0.15>10.77.0.16, 200, 4096",
    "write-vlan, 10.78.0.15>10.78.0.16, 50, 4096",
    "send-rnr, 10.77.0.15>10.77.0.16, 100, 1000"
  })
  void benchmarksFallBackToAddresses(
      String name, String pair, long count, long size, @TempDir Path scratch) throws IOException {
    Tables tables = capture(name).read(scratch);

    assertThat(tables.pairs()).containsExactly(entry(pair, new Volume(count, count * size)));
    assertThat(tables.messages).extracting(MessageRow::kind).containsOnly("other");
    assertThat(tables.warnings).singleElement().asString().contains("between addresses");
  }

  @Test
  void everyVerbIsAMessageInTheDirectionOfItsData(@TempDir Path scratch) throws IOException {
    Map<String, Volume> pairs = capture("verbs-opcodes-psnwrap-ipv6").read(scratch).pairs();

    assertThat(pairs)
        .hasSize(3)
        .containsEntry("10.77.0.15>10.77.0.16", new Volume(250, 50 * (10_000 + 3000 + 512 + 8 + 8)))
        .containsEntry("10.77.0.16>10.77.0.15", new Volume(50, 50 * 10_000))
        .containsValue(new Volume(50, 50 * 2000));
  }

  private static Recording capture(String name) {
    return Recording.of(softRoce(), name);
  }

  private static Map<String, Volume> truth(String name) throws IOException {
    return Recording.truth(softRoce(), name);
  }

  private static Map<String, Volume> matrix(Path file) {
    Map<String, Volume> pairs = new TreeMap<>();
    try (Dataset data = Dataset.open(file)) {
      assertThat(data.warnings()).isEmpty();
      new Traffic(data, Selection.ALL)
          .forEachPair(
              pair ->
                  pairs.put(
                      pair.src().label() + ">" + pair.dst().label(),
                      new Volume(pair.messages(), pair.bytes())));
    }
    return pairs;
  }
}
