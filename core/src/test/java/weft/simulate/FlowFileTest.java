package weft.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.sim.Flow;
import weft.sim.Settings;
import weft.topology.OpenFabric;

class FlowFileTest {
  private static final Fabric FABRIC = FatTree.parse("fat-tree:radix=4");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 9 4096 2000",
        "# flows\n\n  1\t9  4KiB 2us # the only one\r\n",
        "\ufeffsrc,dst,bytes,start_ns\r\n1, 9, 4096, 2e3\r\n,,,\r\n",
        "Flows of Monday\n\"Bytes\";\"Start_us\";\"Source\";\"Destination\"\n4096;2.0;1;9;\n",
        "1.000e+00 9.0 4.096e+03 2.000e+03\n",
        "Src, Dst, Bytes, Start Ns\n1,9,4096,2000\n",
        "node01 NODE09 4096 2000\n"
      })
  void readsAFlowAsPeopleWriteIt(String text) throws IOException {
    FlowFile file = read(text);

    assertThat(file.lines())
        .extracting(FlowFile.Line::flow)
        .containsExactly(new Flow(1, 9, 4096, 2000));
    assertThat(file.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "1 16 64 0, from 0 to 15",
    "#N/A 2 64 0, no host '#N/A'",
    "1 2 -64 0, not a size",
    "1 2 64 soon, not a time",
    "1 2 64, expected 4 values",
    "1 2 64 1700000000000000000, count it from 0"
  })
  void namesABadLine(String line, String cause) {
    assertThatThrownBy(() -> read("0 1 64 0\n" + line + "\n"))
        .hasMessageContainingAll("flows:2: ", cause);
  }

  @Test
  void warnsOfALastLineThatIsCutOff() throws IOException {
    FlowFile file = read("0 1 4096 0\n2 3 40");

    assertThat(file.lines()).hasSize(1);
    assertThat(file.warnings()).singleElement().asString().contains("cut off at line 2");
  }

  @Test
  void refusesNoFlowsAnEndlessLineAndHoursOfWork() {
    assertThatThrownBy(() -> read("")).hasMessageContaining("holds no flow");
    assertThatThrownBy(() -> read("0".repeat(5000))).hasMessageContaining("too long");
    assertThatThrownBy(() -> read("0 1 900TiB 0").simulate(Settings.DEFAULTS))
        .hasMessageContaining("smaller or fewer");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void runsOnAnIrregularTreeFromAFile(boolean adaptive) throws IOException {
    Path tree =
        Files.writeString(
            folder.resolve("topology.conf"),
            """
      SwitchName=a Nodes=n[1-3]
      SwitchName=b Nodes=n4
      SwitchName=c Nodes=n[5-6]
      SwitchName=middle Switches=a,b
      SwitchName=top Switches=middle,c
      """);
    Path flows =
        Files.writeString(folder.resolve("flows"), "n1 n2 1250 0\nn3 n4 1250 0\nn5 n1 1250 0\n");

    FlowFile file = FlowFile.read(flows, OpenFabric.of(List.of(tree.toString())).fabric());

    // A link takes 100 ns and a switch 90, and the routes cross 1, 3 and 4 switches.
    assertThat(file.simulate(Settings.DEFAULTS.withAdaptive(adaptive)))
        .extracting(FlowFile.Completion::durationNs)
        .containsExactly(290L, 670L, 860L);
  }

  private FlowFile read(String text) throws IOException {
    return FlowFile.read(Files.writeString(folder.resolve("flows"), text), FABRIC);
  }
}
