package weft.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.fabric.Terminal;
import weft.sim.Flow;
import weft.sim.Settings;

/** The flow-level model, beside the packet simulator. */
class LoadTest {
  private static final Fabric FABRIC = FatTree.parse(Plan.FABRIC);
  private static final long BYTES = 2 << 20;

  @Test
  void anIncastTakesAsLongAsItsPacketsDo() {
    List<Terminal> ranks =
        IntStream.of(0, 1, 20, 40, 60).mapToObj(FABRIC.terminals()::get).toList();
    List<int[]> peers =
        IntStream.range(0, 5).mapToObj(rank -> rank == 0 ? new int[0] : new int[] {0}).toList();

    assertThat(modelled(ranks, peers))
        .isEqualTo(4)
        .isCloseTo(simulated(ranks, peers), withinPercentage(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void randomPairsTakeAboutAsLongAsTheirPacketsDo(int seed) {
    List<Terminal> ranks = new ArrayList<>(FABRIC.terminals().subList(10, 42));
    Collections.shuffle(ranks, new Random(seed));
    List<int[]> peers = IntStream.range(0, 32).mapToObj(rank -> new int[] {rank ^ 1}).toList();

    assertThat(modelled(ranks, peers))
        .isGreaterThan(1)
        .isCloseTo(simulated(ranks, peers), withinPercentage(1));
  }

  private static double modelled(List<Terminal> ranks, List<int[]> peers) {
    Traffic traffic = new Traffic(FABRIC, ranks, peers, 1);
    Load load = new Load(FABRIC);
    load.add(traffic);
    return load.stretch(traffic);
  }

  /** The time of the last flow, over that of one flow alone. */
  private static double simulated(List<Terminal> ranks, List<int[]> peers) {
    List<Flow> flows = new ArrayList<>();
    for (int rank = 0; rank < ranks.size(); rank++) {
      for (int peer : peers.get(rank)) {
        flows.add(new Flow(ranks.get(rank).id(), ranks.get(peer).id(), BYTES, 0));
      }
    }
    double aloneNs = Flow.completionsNs(FABRIC, Settings.DEFAULTS, flows.subList(0, 1)).get(0);
    return Collections.max(Flow.completionsNs(FABRIC, Settings.DEFAULTS, flows)) / aloneNs;
  }
}
