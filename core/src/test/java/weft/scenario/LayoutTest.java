package weft.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.scenario.Placement.Rule.CONTIGUOUS;
import static weft.scenario.Placement.Rule.OWN_LEAVES;
import static weft.scenario.Placement.Rule.RANDOM;
import static weft.scenario.Placement.Rule.SAME_PORT;
import static weft.scenario.Placement.Rule.SPREAD;

import java.util.List;
import org.junit.jupiter.api.Test;
import weft.fabric.Terminal;

/** On 32 hosts, 4 to a leaf. */
class LayoutTest {
  @Test
  void serversTakeTheLastLeavesAndNobodyJoinsThem() {
    Layout layout = Layout.of(scenario(6, job(24, RANDOM)));

    assertThat(ids(layout.servers())).hasSize(6).allMatch(id -> id >= 24);
    assertThat(ids(layout.ranks().get(0))).doesNotHaveDuplicates().allMatch(id -> id < 24);
  }

  @Test
  void spreadsServersOverLeavesAndPortsOrOverLeavesAlone() {
    Scenario scenario = scenario(5);

    assertThat(servers(scenario, SPREAD)).containsExactly(0, 5, 10, 15, 16);
    assertThat(servers(scenario, SAME_PORT)).containsExactly(0, 4, 8, 12, 16);
  }

  @Test
  void aRandomJobTakesWhatTheOthersLeave() {
    Layout layout = Layout.of(scenario(0, job(16, RANDOM), job(8, CONTIGUOUS), job(8, OWN_LEAVES)));

    assertThat(layout.ranks().stream().flatMap(List::stream)).hasSize(32).doesNotHaveDuplicates();
    assertThat(ids(layout.ranks().get(1))).isSorted();
    assertThat(ids(layout.ranks().get(2)).stream().map(id -> id / 4).distinct()).hasSize(2);
  }

  @Test
  void namedHostsAreKeptFromOthers() {
    List<String> hosts = scenario(0).fabric().hosts();

    Layout layout =
        Layout.of(
            scenario(0, job(2, CONTIGUOUS), job(1, new Placement.Hosts(hosts.subList(1, 2)))));

    assertThat(layout.ranks().stream().map(LayoutTest::ids))
        .containsExactly(List.of(0, 2), List.of(1));
  }

  @Test
  void theSeedDecides() {
    Scenario scenario = scenario(0, job(8, RANDOM));

    assertThat(Layout.of(scenario))
        .isEqualTo(Layout.of(scenario))
        .isNotEqualTo(Layout.of(scenario.withSeed(2)));
  }

  @Test
  void namesTheJobThatDoesNotFit() {
    assertThatThrownBy(() -> Layout.of(scenario(4, job(29, RANDOM))))
        .hasMessage("job pairs would need 29 hosts, with 28 to choose from");
  }

  private static List<Integer> servers(Scenario scenario, Placement placement) {
    return ids(
        Layout.of(scenario.withServers(scenario.servers().withPlacement(placement))).servers());
  }

  private static List<Integer> ids(List<Terminal> terminals) {
    return terminals.stream().map(Terminal::id).toList();
  }

  private static Job job(int nodes, Placement placement) {
    return Scenarios.job(Pattern.PAIRS, nodes, 1, 0, placement);
  }

  private static Scenario scenario(int servers, Job... jobs) {
    return Scenarios.on("fat-tree:radix=8,pods=2", servers, jobs);
  }
}
