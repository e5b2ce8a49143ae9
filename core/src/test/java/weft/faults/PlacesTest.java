package weft.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.faults.Logs.LEAF1;
import static weft.faults.Logs.line;
import static weft.faults.Logs.naming;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.Row;

class PlacesTest {
  private static final String ENDS =
      "SELECT concat_ws('|', name, port, peer_name, peer_port) FROM placed_events ORDER BY time_ns";

  @TempDir Path folder;

  @Test
  void findsANodeByGuidLidDescriptionHostOrPortGuid() {
    List<Row> rows = Logs.fabric();
    rows.add(line(1, LEAF1, 5, "link-down"));
    rows.add(line(2, "lid:13", 2, "link-down"));
    rows.add(line(3, "LEAF0", 1, "link-down"));
    rows.add(line(4, "cn1.example.org", null, "link-down"));
    rows.add(line(5, "0x0000000000100001", 1, "link-down"));
    rows.add(line(6, "lid:99", 7, "link-down"));
    rows.add(line(7, null, null, "throttle"));

    assertThat(ask(rows, ENDS))
        .containsExactly(
            "leaf1|5|spine|2",
            "spine|2|leaf1|5",
            "leaf0|1|cn0 mlx5_0|1",
            "cn1 mlx5_0|1|leaf1|1",
            "cn0 mlx5_0|1|leaf0|1",
            "lid:99|7",
            "");
  }

  @Test
  void withoutAFabricEventsNameEachOthersNodesAndPeers() {
    List<Row> rows =
        List.of(
            naming("0x0a", "left", 3, "right", 9),
            naming("0x0b", "right", 1, null, null),
            line(1, "0x0a", 3, "link-down"),
            line(2, "0x0b", 9, "link-down"));

    assertThat(
            ask(
                rows,
                """
                SELECT concat_ws('|', name, peer_name, peer_port, count(*) OVER (PARTITION BY link_id))
                FROM placed_events WHERE type = 'link-down' ORDER BY time_ns
                """))
        .containsExactly("left|right|9|2", "right|left|3|2");
  }

  @Test
  void tellsApartNodesThatShareADescription() {
    List<Row> rows =
        List.of(naming("0x0a", "Quantum", 1, null, null), naming("0x0b", "Quantum", 1, null, null));

    assertThat(ask(rows, ENDS)).containsExactlyInAnyOrder("Quantum (0x0a)|1", "Quantum (0x0b)|1");
  }

  @Test
  void readsCabinetsFromCrayAndHpeNames() {
    List<? extends Row> rows =
        Stream.of("c12-3c0s7g1l20", "c12-3", "c401-001", "x4207c7s5b0n0", "x1000c0r7b0", "linux1c2")
            .map(name -> line(0, name, null, "link-error"))
            .toList();

    assertThat(ask(rows, "SELECT concat_ws(' ', name, cabinet) FROM places"))
        .containsExactlyInAnyOrder(
            "c12-3c0s7g1l20 c12-3",
            "c12-3 c12-3",
            "c401-001",
            "x4207c7s5b0n0 x4207",
            "x1000c0r7b0 x1000",
            "linux1c2");
  }

  @Test
  void mergesEpisodesByTheGapToThePreviousLineOfTheNodeAndType() {
    List<Row> rows = Logs.fabric();
    Stream.of(0, 300, 600, 901, 901).forEach(at -> rows.add(line(at, LEAF1, 5, "link-error")));
    rows.add(line(1000, "lid:3", 1, "link-error"));
    rows.add(line(10, LEAF1, 5, "link-down"));
    rows.add(line(20, "spine", 2, "link-error"));
    String seconds = "SELECT string_agg(start_ns // 1000000000, ' ' ORDER BY start_ns) FROM ";
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(data.list(String.class, seconds + Events.in(data).episodes()))
          .containsExactly("0 10 20 901");
    }
  }

  private List<String> ask(List<? extends Row> rows, String sql) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      Places.addTo(data);
      Places.addTo(data);
      return data.list(String.class, sql);
    }
  }
}
