package weft.advise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import weft.fabric.Fabric;
import weft.fabric.FatTree;

class QuietPlacesTest {
  /** With four uplinks to a leaf, D-mod-k sends all traffic for host d over spine d mod 4. */
  @Test
  void putsAllServersBehindOneSpineOnDifferentLeaves() {
    Fabric fabric = FatTree.parse("fat-tree:radix=8,levels=2");

    List<Integer> chosen =
        new QuietPlaces(fabric, host -> true)
            .choose(4, 1).stream().map(host -> fabric.terminal(host).id()).toList();

    assertThat(chosen.stream().map(terminal -> terminal % 4).distinct()).hasSize(1);
    assertThat(chosen.stream().map(fabric::leaf).distinct()).hasSize(4);
  }
}
