package weft.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.FatTree;

class CongestionTreeTest {
  private final Fabric fabric = FatTree.parse("fat-tree:radix=4,pods=4");
  private final int[] path = fabric.path(0, 15);
  private final double[] busy = new double[fabric.channels().size()];
  private final double[] waiting = new double[busy.length];

  @Test
  void countsHopsBackFromTheSaturatedLink() {
    Arrays.stream(path, 0, 3).forEach(channel -> waiting[channel] = 0.5);
    busy[path[3]] = 1;

    assertThat(Arrays.stream(path).map(tree()::hops)).containsExactly(3, 2, 1, 0, -1, -1);
  }

  @Test
  void aFullLinkThatHoldsUpNoneIsNoRoot() {
    Arrays.stream(path).forEach(channel -> busy[channel] = 1);

    assertThat(tree().roots()).isEmpty();
  }

  @Test
  void aHostThatTakesDataTooSlowlyIsARoot() {
    Arrays.stream(path).forEach(channel -> waiting[channel] = 0.5);
    CongestionTree tree = tree();

    assertThat(tree.roots()).extracting(Channel::id).containsExactly(path[5]);
    assertThat(tree.isSlowHost(tree.roots().get(0))).isTrue();
    assertThat(tree.depth()).isEqualTo(5);
  }

  @Test
  void theOppositeDirectionFeedsNoLink() {
    busy[path[2]] = 1;
    waiting[path[2] ^ 1] = 0.5;

    assertThat(tree().roots()).isEmpty();
  }

  @Test
  void aLargeFabricIsDrawnByPodWithEveryNodeOnce() {
    Fabric large = FatTree.parse("fat-tree:radix=16,pods=16");
    List<FabricMap.Dot> dots = FabricMap.of(large);

    assertThat(dots.stream().filter(dot -> dot.level() == 1))
        .hasSize(16)
        .allMatch(dot -> dot.nodes().size() == 8);
    assertThat(dots.stream().flatMap(dot -> dot.nodes().stream()))
        .hasSize(large.nodes().size())
        .doesNotHaveDuplicates();
  }

  private CongestionTree tree() {
    return new CongestionTree(fabric, busy, waiting);
  }
}
