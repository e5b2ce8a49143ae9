package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Trees captured on real machines. Expected values are read from the files here, or copied. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class RealCounterTreesTest {
  @TempDir Path folder;

  @Test
  void readsInfinibandAndOmniPathPortsAndInterfaces() throws IOException {
    CounterTree tree = new CounterTree(folder, data("sysfs-procfs"));
    assertThat(tree.sample("--counters=all").warnings()).isEmpty();
    var rows = tree.summary();
    assertThat(checkPorts(tree.root, rows)).isEqualTo(3 * 17 + 21 + 24);
    assertThat(rows.get("eth0 rx_bytes")).containsEntry("last", "874354587");
    assertThat(rows.get("vethf345468 tx_packets")).containsEntry("last", "5");
  }

  @Test
  void copesWithASilentAdapterAndASaturatedCounter() throws IOException {
    CounterTree tree = new CounterTree(folder, data("sysfs-node-exporter"));
    assertThat(tree.sample("--counters=all").warnings())
        .singleElement()
        .asString()
        .contains("of i40iw0:1 (the driver says N/A)");
    var rows = tree.summary();
    assertThat(checkPorts(tree.root, rows)).isEqualTo(16 + 3 * 8);
    assertThat(rows.get("mlx4_0:1 port_xmit_wait")).containsEntry("total", "");
    assertThat(rows.get("mlx4_0:2 tx_throughput")).containsEntry("last", "" + 4 * 3733440);
    assertThat(rows.get("tcp RetransSegs")).containsEntry("last", "227");
    assertThat(rows.get("tcp OutSegs")).containsEntry("last", "54915039");
  }

  @Test
  void readsALustre210Client() throws IOException {
    CounterTree tree = new CounterTree(folder, data("lustre-2.10"));
    assertThat(tree.sample("--counters=all").warnings()).isEmpty();
    var rows = tree.summary();
    Map.of(
            "read_bytes", 4194304L,
            "write_bytes", 93813797294080L,
            "write_calls", 89467810L,
            "open", 136L,
            "osc:write_bytes", 65298098221056L,
            "osc:req_waittime", 18215581L + 7350 + 7349 + 4 * 7348)
        .forEach(
            (name, last) ->
                assertThat(rows.get("lustre:lustrefs " + name)).containsEntry("last", "" + last));
  }

  @Test
  void readsTheLatenciesOfALustre214Client() throws IOException {
    CounterTree tree = new CounterTree(folder);
    for (String file : List.of("llite_client.txt", "llite_ddn145_excerpt.txt")) {
      String text = Files.readString(data("lustre-2.14/" + file));
      String[] block = text.substring(text.indexOf("llite.") + 6).split("\\.stats=\n", 2);
      tree.put("sys/kernel/debug/lustre/llite/" + block[0] + "/stats", block[1]);
    }
    assertThat(tree.sample().warnings()).isEmpty();
    var rows = tree.summary();
    assertThat(rows.get("lustre:ai400x2 open")).containsEntry("last", "35955554");
    assertThat(rows.get("lustre:ai400x2 open_time")).containsEntry("last", "3393.651645");
    assertThat(rows.get("lustre:fs getattr_time")).containsEntry("last", "0.002555");
  }

  @Test
  void findsItsOwnAndOtherToolsListsInTheDriversFiles() throws IOException {
    CounterTree tree = new CounterTree(folder);
    for (String line : Files.readAllLines(data("cxi/telemetry-catalog.tsv")).subList(1, 1923)) {
      tree.putCxi(line.substring(0, line.indexOf('\t')), 1, "1.0");
    }
    for (String name : Files.readAllLines(data("cxi/retry-handler-files.txt"))) {
      tree.put("run/cxi/cxi0/" + name, 1);
    }
    for (String tool : List.of("cray-mpich", "thapi")) {
      Path list = data("cxi/" + tool + "-default-counters.txt");
      CounterTree.Log log = tree.sample("--counters=" + list);
      assertThat(log.warnings()).isEmpty();
      assertThat(log.names())
          .hasSameElementsAs(Files.readAllLines(list).stream().map(n -> "cxi0 " + n).toList());
      Files.delete(tree.file);
    }
    assertThat(tree.sample().warnings()).isEmpty();
    assertThat(tree.sample("--counters=all").names()).hasSize(1922 + 39);
  }

  /** Compares every port's numeric files with the rows, and gives how many there were. */
  private static int checkPorts(Path root, Map<String, Map<String, String>> rows)
      throws IOException {
    Path adapters = root.resolve("sys/class/infiniband");
    List<Path> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(adapters)) {
      all.map(adapters::relativize).filter(file -> file.getNameCount() == 5).forEach(files::add);
    }
    int checked = 0;
    for (Path file : files) {
      String name = file.getName(4).toString();
      String key = file.getName(0) + ":" + file.getName(2) + " " + name;
      String text = Files.readString(adapters.resolve(file)).strip();
      if (name.equals("lifespan") || text.startsWith("N/A")) {
        assertThat(rows).doesNotContainKey(key);
      } else {
        long expected = Long.parseLong(text) * (name.contains("_data") ? 4 : 1);
        assertThat(rows.get(key)).as(key).containsEntry("last", "" + expected);
        checked++;
      }
    }
    return checked;
  }

  private static Path data(String name) {
    return Path.of(System.getenv("WEFT_REFERENCE_DATA"), "nic", name);
  }
}
