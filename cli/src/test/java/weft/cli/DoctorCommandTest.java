package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorCommandTest {
  @TempDir Path folder;

  @Test
  void namesTheInstalledMpisAndTheAdaptersOfATree() throws IOException {
    CounterTree tree = new CounterTree(folder);
    tree.putCxi("hni_tx_paused_0", 1, "1.0");
    tree.put("sys/class/cxi/cxi0/device/properties/cassini_version", "1.1");
    String port = "sys/class/infiniband/mlx5_0/ports/1/";
    tree.put(port + "counters/port_xmit_data", 1);
    tree.put(port + "link_layer", "Ethernet");
    tree.put(port + "rate", "100 Gb/sec (4X EDR)");
    List<String> lines =
        Commands.weft("doctor", "--counter-root", tree.root, "--format=csv").csv().stream()
            .map(row -> String.join("|", row.values()))
            .toList();
    assertThat(lines)
        .contains("adapter|mlx5_0:1|ok|RoCE or iWARP, 100 Gb/sec (4X EDR); 1 counter, 1 signal")
        .anyMatch(line -> line.startsWith("adapter|cxi0|ok|Slingshot, Cassini 1.1, without retry"))
        .anyMatch(line -> line.matches("counters\\|unreadable\\|warning\\|.*missing.*"))
        .anyMatch(line -> line.startsWith("counters|lustre|absent"))
        .anyMatch(line -> line.startsWith("launcher|mpirun|ok"))
        .anyMatch(line -> line.startsWith("library|Open MPI|ok"))
        .anyMatch(line -> line.startsWith("library|MPICH ABI|ok"));
  }

  @Test
  void namesTheCauseOfABadChoiceOfCounters() throws IOException {
    Path list = folder.resolve("list");
    assertThat(failure("--counters", "defualt")).contains("neither a set (default, minimal");
    assertThat(failure("--counters", Files.writeString(list, "# nothing\n")))
        .contains("names no counter");
    assertThat(failure("--counters", Files.writeString(list, "pct_a\n../x\n")))
        .contains("line 2: '../x' is no counter name");
    assertThat(failure("--counters", Files.writeString(list, "pct_a", StandardCharsets.UTF_16)))
        .contains("UTF-8");
    assertThat(failure("--counter-root", list)).contains("is no folder");
  }

  private static String failure(String option, Object value) {
    Outcome outcome = Commands.weft("doctor", option, value);
    assertThat(outcome.status()).isEqualTo(1);
    return outcome.err();
  }
}
