package weft.source.ior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.table.MeasurementRow;
import weft.table.ProfileRow;

class IorTest {
  private static final Path SAMPLES =
      Path.of(System.getProperty("weft.home"), "core/src/test/resources/io-benchmarks");

  private static final String VERSION_3 =
      """
      Summary:
        api     = POSIX
        access  = %s
        pattern = strided (4 segments)
        clients = %s (1 per node)
      access bw(MiB/s) block(KiB) xfer(KiB) open(s) wr/rd(s) close(s) total(s) iter
      write errors are reported below
      write  %s        1024.00    256.00    0.1     1.9      0.1      2.00     0
      remove -         -          -         -       -        -        0.5      0
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "mpiio_collective_np2.txt, mpiio shared collective block=1MiB xfer=64KiB, mpiio, 3, 0.22738",
    "posix_fpp_np2.json, posix file-per-process block=1MiB xfer=64KiB, posix, 2, 0.0328",
    "posix_shared_np2.csv, block=1MiB xfer=64KiB, posix, 2, 0.003"
  })
  void readsEachFormBetweenBanners(String name, String test, String api, int rounds, double first)
      throws IOException {
    String text = Files.readString(SAMPLES.resolve(name));
    ReadRows rows = read(("[job 7] starts\n" + text + "\nJob 7 ended\n").replace("\n", "\r\n"));

    assertThat(times(rows))
        .hasSize(2 * rounds)
        .startsWith(new MeasurementRow("{\"p\":2}", "ior->" + test + "->write", "time", first));
    assertThat(rows.profile(api, "read"))
        .hasSize(rounds)
        .extracting("calls", "bytes")
        .containsOnly(tuple(32L, 2L << 20));
    assertThat(rows.warnings).isEmpty();
  }

  @Test
  void keepsTheTestsOfOneFileApartAndHonoursADeadline() throws IOException {
    ReadRows rows =
        read(
            VERSION_3.formatted("file-per-process", 2, "4.00")
                + VERSION_3.formatted("single-shared-file", 8, "5.00"));

    assertThat(times(rows))
        .extracting("params", "callpath")
        .containsExactly(
            tuple(
                "{\"p\":2}",
                "ior->posix file-per-process block=1MiB xfer=256KiB segments=4->write"),
            tuple("{\"p\":8}", "ior->posix shared block=1MiB xfer=256KiB segments=4->write"));
    // The second moved 5 MiB/s for 2 s, of the 32 MiB that were planned.
    assertThat(rows.all(ProfileRow.class))
        .filteredOn(row -> !row.nested())
        .extracting("bytes", "timeNs")
        .containsExactly(tuple(8L << 20, 4_000_000_000L), tuple(10L << 20, 16_000_000_000L));
  }

  @ParameterizedTest
  @CsvSource({"mpiio_collective_np2.txt, 830.94", "posix_fpp_np2.json, 66.0723"})
  void keepsTheResultsBeforeACut(String name, String cutAt) throws IOException {
    String text = Files.readString(SAMPLES.resolve(name));
    ReadRows rows = read(text.substring(0, text.indexOf(cutAt)));

    assertThat(times(rows)).hasSize(2);
    assertThat(rows.warnings).anyMatch(warning -> warning.contains("cut off"));
  }

  @Test
  void readsJsonWithARateThatIsNotFinite() throws IOException {
    String text = Files.readString(SAMPLES.resolve("posix_fpp_np2.json"));

    assertThat(times(read(text.replace("976.8607", "inf")))).hasSize(4);
  }

  @Test
  void warnsOfACsvRowWithWordsBeforeItsAccess() throws IOException {
    String text = Files.readString(SAMPLES.resolve("posix_shared_np2.csv"));
    ReadRows rows = read(text.replaceFirst("(?m)^write,", "second try write,"));

    assertThat(times(rows)).hasSize(3);
    assertThat(rows.warnings).anyMatch(warning -> warning.contains("line 2"));
  }

  @Test
  void refusesAnOutputWithoutResults() {
    assertThatThrownBy(() -> read("IOR-3.3.0: MPI Coordinated Test of Parallel I/O\n"))
        .hasMessageContaining("has no results");
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void givesTheTimesOfTheArcherSeries() throws IOException {
    Path models = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models");
    List<String> known = new ArrayList<>();
    for (String line : Files.readAllLines(models.resolve("extrap/real/ior_archer.jsonl"))) {
      JsonNode entry = new ObjectMapper().readTree(line);
      String path = entry.get("callpath").asText();
      String test =
          (path.contains("SHF") ? "shared" : "file-per-process") + " block=8GiB xfer=4MiB";
      String key = entry.get("params") + "ior->mpiio " + test + path.replaceFirst(".*block8", "");
      if (path.startsWith("fs4") && path.contains("stripe-1")) {
        entry.get("value").forEach(value -> known.add(key + value.asDouble()));
      }
    }
    try (Stream<Path> all = Files.list(models.resolve("ior/archer"))) {
      Path[] files = all.filter(file -> file.toString().endsWith(".dat")).toArray(Path[]::new);

      assertThat(times(ReadRows.of(new IorFormat(), files)))
          .map(row -> row.params() + row.callpath() + row.value())
          .hasSize(2 * (14 + 2 * 3))
          .isSubsetOf(known);
    }
  }

  private static List<MeasurementRow> times(ReadRows rows) {
    return rows.all(MeasurementRow.class).stream().filter(m -> m.metric().equals("time")).toList();
  }

  private ReadRows read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("out"), text);
    assertThat(new IorFormat().recognizes(new InputFile(file))).isTrue();
    return ReadRows.of(new IorFormat(), file);
  }
}
