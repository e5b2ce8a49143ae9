package weft.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.table.Table;

/**
 * Every later Weft must open what version 1 stored, so these files never change. They are a run and
 * the raw recording of the command-line tests' exchange.c, on four ranks and two hosts, and a run
 * with one synthetic row in each table.
 */
class FormatOneTest {
  static final Path FIXTURES =
      Path.of(System.getProperty("weft.home"), "core/src/test/resources/format-1");

  @ParameterizedTest
  @ValueSource(strings = {"exchange.weft", "raw"})
  void opensWhole(String name) {
    try (Dataset data = Dataset.open(FIXTURES.resolve(name))) {
      assertThat(data.warnings()).isEmpty();
      assertThat(data.manifests().get(0).command()).endsWith("./exchange");
      assertThat(texts(data, "SELECT rank || host FROM endpoints ORDER BY rank"))
          .containsExactly("0node1", "1node1", "2node2", "3node2");
      assertThat(
              texts(
                  data,
                  "SELECT count(*) || ' ' || sum(bytes) FROM messages WHERE recv_ns >= send_ns"))
          .containsExactly("26 16168");
      assertThat(texts(data, "SELECT count(*) FROM calls WHERE api LIKE 'mpi%'"))
          .containsExactly("112");
      assertThat(texts(data, "SELECT sum(bytes) FROM profile WHERE api = 'mpiio'"))
          .containsExactly("3200");
      assertThat(texts(data, "SELECT DISTINCT host FROM counters WHERE device = 'eth0' ORDER BY 1"))
          .containsExactly("node1", "node2");
      // The world and its two halves; an allreduce from every rank and a broadcast in each half.
      assertThat(data.count(Table.COMMUNICATORS)).isEqualTo(4 + 2 + 2);
      assertThat(data.count(Table.COLLECTIVES)).isEqualTo(4 + 2);
    }
  }

  /** A column that was renamed would read as NULL, with no error. */
  @Test
  void showsEveryStoredColumnUnderItsNameAndType() {
    Path run = FIXTURES.resolve("tables.weft");
    try (Dataset data = Dataset.open(run)) {
      assertThat(Manifest.read(run).parts()).hasSize(23);
      for (String label : Manifest.read(run).parts().keySet()) {
        String file = "'%s/%s/*.parquet'".formatted(run, label);
        String rows = "SELECT * EXCLUDE (run, source_id) FROM " + file;
        List<Stored> stored = data.list(Stored.class, "DESCRIBE " + rows);
        assertThat(Table.valueOf(label.toUpperCase(Locale.ROOT)).columns())
            .map(column -> new Stored(column.name(), column.type().name()))
            .containsAll(stored);
        String names = stored.stream().map(c -> '"' + c.name() + '"').collect(joining(", "));
        String row = "SELECT (%s, run, source_id)::VARCHAR FROM ".formatted(names);
        assertThat(texts(data, row + label)).hasSize(1).isEqualTo(texts(data, row + file));
      }
    }
  }

  @Test
  void knowsAStoredSourceByItsHashAndTakesOthers(@TempDir Path run) throws IOException {
    FileUtils.copyDirectory(FIXTURES.resolve("exchange.weft").toFile(), run.toFile());
    try (RunWriter writer = RunWriter.append(run)) {
      assertThat(Importer.add(Inputs.find(List.of(FIXTURES.resolve("raw"))), writer)).isZero();
      writer.addSource(
          "synthetic", List.of(), "", sink -> sink.add(TestRuns.captured(0, "1", 0, "added")));
      writer.commit();
    }

    try (Dataset data = Dataset.open(run)) {
      assertThat(texts(data, "SELECT id || host FROM endpoints ORDER BY id"))
          .containsExactly("0node1", "1node1", "2node2", "3node2", "4added");
    }
  }

  private record Stored(String name, String type) {}

  private static List<String> texts(Dataset data, String query) {
    return data.list(String.class, query);
  }
}
