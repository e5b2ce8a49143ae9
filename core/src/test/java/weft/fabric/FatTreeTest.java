package weft.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.WeftException;

class FatTreeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "radix=16,pods=16 | 1024 | 320 | 100e9",
        "radix=36,pods=4,rate=12.5GB/s | 1296 | 180 | 100e9",
        "radix=12,levels=2,taper=2:1,rate=56Gb/s | 96 | 16 | 56e9",
        "radix=5, Levels=1, rate=400 | 5 | 1 | 400e9"
      })
  void hasTheSizeThatItsSpecGives(String spec, int hosts, int switches, double rate) {
    Fabric fabric = FatTree.parse("fat-tree:" + spec);

    assertThat(fabric.terminals()).hasSize(hosts);
    assertThat(fabric.nodes()).filteredOn(Node::isSwitch).hasSize(switches);
    assertThat(fabric.channels()).allMatch(channel -> channel.bitsPerSecond() == (long) rate);
  }

  @Test
  void routesByTheDigitsOfTheDestination() {
    Fabric fabric = FatTree.parse("fat-tree:radix=16,pods=16");

    // 2 * 64 + 5 * 8 + 3: uplink 3 of the leaf, then uplink 5, which reaches core 8 * 3 + 5.
    assertThat(Arrays.stream(fabric.path(1, 171)).mapToObj(fabric::describe))
        .containsExactly(
            "node0001[1] -> leaf000[2]",
            "leaf000[12] -> agg003[1]",
            "agg003[14] -> core29[1]",
            "core29[3] -> agg019[14]",
            "agg019[6] -> leaf021[12]",
            "leaf021[4] -> node0171[1]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"radix=6", "radix=8,pods=2", "radix=8,levels=2,pods=4"})
  void givesEveryFlowOfAShiftItsOwnLinks(String spec) {
    Fabric fabric = FatTree.parse("fat-tree:" + spec);
    int hosts = fabric.terminals().size();
    for (int shift = 1; shift < hosts; shift++) {
      Set<Integer> used = new HashSet<>();
      for (int source = 0; source < hosts; source++) {
        int[] path = fabric.path(source, (source + shift) % hosts);
        assertThat(path.length > 0 && Arrays.stream(path).allMatch(used::add)).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"radix=8", "radix=8,pods=2"})
  void letsAdaptiveRoutingUseEveryUplinkToAnotherPod(String spec) {
    Fabric fabric = FatTree.parse("fat-tree:" + spec);
    int last = fabric.terminals().size() - 1;
    for (int[] pair : new int[][] {{0, last}, {last, 0}}) {
      assertThat(
              Arrays.stream(fabric.path(pair[0], pair[1]))
                  .skip(1)
                  .map(
                      c ->
                          fabric.routing().choices(fabric.channels().get(c).node(), pair[1]).length)
                  .limit(2))
          .containsExactly(4, 4);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pods=4 | needs a radix",
        "radix=7 | even",
        "radix=8,pods=9 | from 1 to 8",
        "radix=254 | limit",
        "radix=99999999999 | whole number",
        "radix=8,taper=0.5 | taper",
        "radix=8,rate=fast | 100Gb/s",
        "radix=8,pod=2 | pods="
      })
  void namesWhatIsWrongWithASpec(String spec, String cause) {
    assertThatThrownBy(() -> FatTree.parse("fat-tree:" + spec))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(cause);
  }
}
