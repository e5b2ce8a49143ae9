package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhasesCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"direct, 1", "collective, 3"})
  void findsThePhasesOfARealJobThatNeverPauses(String calls, int cycles) {
    Path run = record(4, calls, cycles);

    assertThat(columns(phases(run), "pattern", "messages", "repeats"))
        .containsExactly(
            "ring " + cycles * 4 * 100 + " " + cycles,
            "all-to-all " + cycles * 12 * 20 + " " + cycles,
            "all-to-one " + cycles * 3 * 5 + " " + cycles);
    assertThat(phases(run, "--each")).hasSize(3 * cycles);
  }

  @Test
  void findsACycleOfPhasesOfAFewRoundsEach() {
    assertThat(columns(phases(record(4, "short", 4)), "pattern", "messages", "repeats"))
        .containsExactly(
            "ring " + 4 * 4 * 5 + " 4",
            "all-to-all " + 4 * 12 * 3 + " 4",
            "all-to-one " + 4 * 3 * 3 + " 4");
  }

  @Test
  void givesOnePhaseForAHaloExchangeWithAReductionInEachStep() {
    assertThat(columns(phases(record(6, "halo", 1)), "pattern", "shape", "detail", "repeats"))
        .containsExactly("stencil 3x2 periodic 1");
  }

  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  @ParameterizedTest
  @ValueSource(strings = {"openib-4", "openib-4-loss", "ucx-4", "ucx-8-2pernode"})
  void putsEachBoundaryOfACaptureWhereItsTagsChange(String name) throws IOException {
    List<String[]> truth =
        Files.readAllLines(reference("phases-" + name + ".phases.tsv")).stream()
            .skip(2)
            .map(line -> line.split("\t", -1))
            .toList();

    List<Map<String, String>> found = phases(reference("phases-" + name + ".pcap.gz"));

    assertThat(columns(found, "pattern", "messages"))
        .isEqualTo(truth.stream().map(row -> row[0] + " " + row[4]).toList());
    for (int i = 0; i < truth.size(); i++) {
      assertThat(difference(columns(found, "start_s").get(i), truth.get(i)[2])).isLessThan(0.01);
      assertThat(difference(columns(found, "end_s").get(i), truth.get(i)[3])).isLessThan(0.01);
    }
  }

  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  @ParameterizedTest
  @CsvSource({
    "mg-S-openib-8, stencil 2x2x2",
    "bt-S-ucx-9, stencil 3x3",
    "ft-S-openib-4, all-to-all 4 ranks",
    "is-S-ucx-8, all-to-all 8 ranks"
  })
  void givesOnePhaseForASteadyBenchmark(String name, String pattern) {
    assertThat(columns(phases(reference(name + ".pcap.gz")), "pattern", "shape"))
        .containsExactly(pattern);
  }

  private Path record(int ranks, String calls, int cycles) {
    Mpi mpi = Mpi.OPEN_MPI;
    return Recorded.job(folder, "--", mpi.launch(ranks), mpi.build("phases.c"), calls, cycles)
        .succeeded()
        .run();
  }

  private static Path reference(String file) {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), "packets", "softroce", file);
  }

  private static List<Map<String, String>> phases(Object... arguments) {
    return weft("phases", List.of(arguments), "--format=csv").csv().stream()
        .filter(row -> !"sync".equals(row.get("pattern")))
        .toList();
  }

  private static List<String> columns(List<Map<String, String>> rows, String... names) {
    return rows.stream()
        .map(row -> Stream.of(names).map(row::get).collect(Collectors.joining(" ")))
        .toList();
  }

  private static double difference(String found, String expected) {
    return Math.abs(Double.parseDouble(found) - Double.parseDouble(expected));
  }
}
