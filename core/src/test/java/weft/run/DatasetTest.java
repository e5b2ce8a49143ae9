package weft.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.WeftException;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.Table;
import weft.table.TimeRange;

class DatasetTest {
  @TempDir Path folder;
  private Path run;

  @BeforeEach
  void writeRun() {
    run = write("job.weft", 100);
  }

  @Test
  void readsAFolderOfRunsAsOneWithUniqueIdsAndNoRunTwice() {
    write("deeper/other.weft", 500);

    try (Dataset data = Dataset.open(folder, run)) {
      assertThat(data.list(String.class, "SELECT run || id FROM endpoints ORDER BY id"))
          .containsExactly("other0", "job1");
      assertThat(data.list(String.class, "SELECT run FROM endpoints WHERE start_ns = 100"))
          .containsExactly("job");
      assertThat(data.span()).contains(new TimeRange(100, 510));
      assertThat(RunSummary.of(data))
          .extracting(RunSummary::span)
          .containsExactly(new TimeRange(500, 510), new TimeRange(100, 110));
    }
  }

  @Test
  void tellsRunsOfOneNameApartByTheirPaths() throws IOException {
    Path copy = folder.resolve("it's a copy.weft");
    FileUtils.copyDirectory(run.toFile(), copy.toFile());

    try (Dataset data = Dataset.open(folder)) {
      assertThat(data.list(String.class, "SELECT run FROM endpoints"))
          .containsExactlyInAnyOrder(run.toString(), copy.toString());
    }
  }

  @Test
  void refusesANewerFormatForReadingAndAppending() throws IOException {
    editManifest("\"format_version\" : 1", "\"format_version\" : 2");

    assertThatThrownBy(() -> Dataset.open(run)).hasMessageContainingAll("version 2", "upgrade");
    assertThatThrownBy(() -> RunWriter.append(run)).hasMessageContaining("version 2");
    assertThat(run.resolve(RunLock.FILE_NAME)).doesNotExist();
  }

  @Test
  void passesOverFieldsThatALaterWeftAdded() throws IOException {
    editManifest("\"name\"", "\"later\": [1], \"name\"");
    assertThat(Manifest.read(run).name()).isEqualTo("job");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "(?s).*|``|no format_version",
        "(?s)\"parts\".*|``|not JSON at line",
        "\"endpoint_ids\"|\"other\"|'endpoint_ids' is missing",
        "\"command\" : . .|\"command\": [null]|'command' is missing or malformed",
        "part-empty|../../part-empty|not the name of a part"
      })
  void namesTheDamageInAManifest(String pattern, String replacement, String cause)
      throws IOException {
    editManifest(pattern, replacement);

    assertThatThrownBy(() -> Dataset.open(run))
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("manifest.json is damaged", cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void readsWhatIsLeftOfARunWithACutOffPartButDoesNotExtendIt() throws IOException {
    Path part = StoredRun.read(run).partsOf(Table.COUNTERS).get(0);
    Files.write(part, Arrays.copyOf(Files.readAllBytes(part), 50));

    try (Dataset data = Dataset.open(run)) {
      assertThat(data.count(Table.ENDPOINTS)).isOne();
      assertThat(data.count(Table.COUNTERS)).isZero();
      assertThat(data.warnings()).singleElement().asString().contains("1 part file", part + "");
    }
    assertThatThrownBy(() -> RunWriter.append(run)).hasMessageContaining("restore it");
  }

  @Test
  void saysWhenARunWasReplacedWhileItWasOpen() {
    try (Dataset data = Dataset.open(run);
        RunWriter writer = RunWriter.create(run, List.of(), Map.of(), true)) {
      writer.commit();

      assertThatThrownBy(() -> data.count(Table.COUNTERS))
          .hasMessageContainingAll(run.toString(), "run the command again");
    }
  }

  @Test
  void saysWhenARunHasLostItsManifest() throws IOException {
    write("other.weft", 0);
    Files.delete(run.resolve("manifest.json"));

    assertThatThrownBy(() -> Dataset.open(run)).hasMessageContaining("no manifest.json");
    try (Dataset data = Dataset.open(folder)) {
      assertThat(data.warnings()).singleElement().asString().contains("1 run", run.toString());
    }
  }

  @Test
  void walksPastAnotherProgramsManifest() throws IOException {
    Files.writeString(folder.resolve("manifest.json"), "{\"name\": \"web app\"}");
    assertThat(Inputs.find(List.of(folder)).runs()).containsExactly(run);
  }

  private Path write(String name, long startNs) {
    return TestRuns.write(
        folder.resolve(name),
        sink -> {
          sink.add(new EndpointRow(0, null, 0, "h", null, 1, null, startNs, null, true, null));
          sink.add(new CounterRow("h", "d", "c", startNs + 10, 1));
        });
  }

  private void editManifest(String pattern, String replacement) throws IOException {
    Path file = run.resolve("manifest.json");
    Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
  }
}
