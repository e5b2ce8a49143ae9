package weft.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.table.Table;

/**
 * Every later Weft must open what version 1 stored, so these files never change. They are a run and
 * the raw recording of the command-line tests' exchange.c, on four ranks and two hosts.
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
      for (Table table : Table.values()) {
        assertThat(texts(data, "SELECT count(COLUMNS(*)) FROM " + table.label())).hasSize(1);
      }
    }
  }

  private static List<String> texts(Dataset data, String query) {
    return data.list(String.class, query);
  }
}
