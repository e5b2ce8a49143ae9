package weft.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RoutingTest {
  private static final long RATE = Fabric.DEFAULT_BITS_PER_SECOND;

  @Property(tries = 100, seed = "1")
  void joinsAllHostsOfAnyWiringWithoutACircleOfWaitingChannels(@ForAll long seed) {
    Fabric fabric = tangle(new Random(seed));
    Routing routing = fabric.routing();
    Map<Integer, Set<Integer>> waitsFor = new HashMap<>();
    for (Terminal to : fabric.terminals()) {
      assertThat(fabric.terminals()).allMatch(from -> fabric.path(from.id(), to.id()).length > 0);
      for (Node node : fabric.nodes().stream().filter(Node::isSwitch).toList()) {
        int[] choices = routing.choices(node.id(), to.id());
        assertThat(choices).contains(routing.next(node.id(), to.id()));
        for (int channel : choices) {
          int peer = fabric.channels().get(channel).peer();
          if (peer != to.node()) {
            Arrays.stream(routing.choices(peer, to.id()))
                .forEach(waitsFor.computeIfAbsent(channel, key -> new HashSet<>())::add);
          }
        }
      }
    }
    boolean drained = true;
    while (drained) {
      drained = waitsFor.values().removeIf(next -> next.stream().noneMatch(waitsFor::containsKey));
    }
    assertThat(waitsFor).isEmpty();
  }

  @Test
  void findsNoPathThroughTablesThatLoop() {
    Fabric.Builder builder = new Fabric.Builder();
    int a = builder.addSwitch("a");
    int b = builder.addSwitch("b");
    builder.connect(a, 2, b, 2, RATE);
    builder.connect(builder.addHost("x"), 1, a, 1, RATE);
    builder.connect(builder.addHost("y"), 1, b, 1, RATE);
    Fabric fabric = builder.route(a, 1, 2).route(b, 1, 2).route(b, 0, 2).route(a, 0, 1).build();

    assertThat(fabric.path(0, 1)).isEmpty();
    assertThat(fabric.path(1, 0)).hasSize(3);
  }

  /** Connected, with rings, parallel cables, and hosts anywhere. */
  private static Fabric tangle(Random random) {
    Fabric.Builder builder = new Fabric.Builder();
    int switches = 2 + random.nextInt(10);
    int[] ports = new int[switches];
    for (int node = 0; node < switches; node++) {
      builder.addSwitch("s" + node);
      for (int cables = node == 0 ? 0 : 1 + random.nextInt(3); cables > 0; cables--) {
        int peer = random.nextInt(node);
        builder.connect(node, ++ports[node], peer, ++ports[peer], RATE >> random.nextInt(2));
      }
    }
    for (int host = 0; host < switches; host++) {
      int leaf = random.nextInt(switches);
      builder.connect(builder.addHost("h" + host), 1, leaf, ++ports[leaf], RATE);
    }
    return builder.build();
  }
}
