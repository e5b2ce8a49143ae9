package weft.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weft.WeftException;
import weft.fabric.Fabric;

/** A ring of four switches. Each has its host on port 1, and its next neighbour on port 2. */
class FaultyRoutesTest {
  private static final int SWITCHES = 4;
  private static final long RATE = 100_000_000_000L;

  @Test
  void namesTheLinksOfACreditLoop() {
    Simulation simulation =
        new Simulation(ring(FaultyRoutesTest::clockwise), Settings.DEFAULTS, writers(3));

    assertThatThrownBy(simulation::run)
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("routing deadlock", "s0[2] -> s1[3]", "s3[2] -> s0[3]")
        .hasMessageNotContaining("h0");
  }

  @Test
  void findsItWhileAnotherProgramGoesOnForEver() {
    List<Task> tasks = new ArrayList<>(writers(3));
    tasks.add(new Task(nowNs -> new Step.Compute(1000), 0));

    assertThatThrownBy(
            new Simulation(ring(FaultyRoutesTest::clockwise), Settings.DEFAULTS, tasks)::run)
        .hasMessageContaining("routing deadlock");
  }

  @Test
  void aBusyRingWhoseRoutesFormNoLoopIsNoDeadlock() {
    Simulation simulation =
        new Simulation(ring(FaultyRoutesTest::clockwise), Settings.DEFAULTS, writers(1));
    simulation.drainAt(0, 1e9);

    for (long timeNs = 0; simulation.runUntil(timeNs); timeNs += 10_000) {
      simulation.checkRoutes();
    }

    assertThat(simulation.deliveredPackets()).isEqualTo(SWITCHES * 1024);
  }

  @Test
  void namesTheSwitchWhereARouteEnds() {
    assertThat(failure((node, terminal) -> node == 1 ? 0 : 2)).contains("from h0 to h2 ends at s1");
    assertThat(failure((node, terminal) -> 1)).contains("from h0 to h2 ends at h0");
  }

  @Test
  void stopsAPacketThatGoesRoundAndRound() {
    assertThat(failure((node, terminal) -> 2)).contains("from h0 to h2 runs in a loop");
  }

  private static int clockwise(int node, int terminal) {
    return node == terminal ? 1 : 2;
  }

  private static String failure(IntBinaryOperator table) {
    try {
      return "took "
          + Flow.completionsNs(ring(table), Settings.DEFAULTS, List.of(new Flow(0, 2, 1, 0)));
    } catch (WeftException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static List<Task> writers(int distance) {
    return IntStream.range(0, SWITCHES)
        .mapToObj(i -> new Task(Program.of(new Step.Write((i + distance) % SWITCHES, 4 << 20)), i))
        .toList();
  }

  private static Fabric ring(IntBinaryOperator table) {
    Fabric.Builder ring = new Fabric.Builder();
    IntStream.range(0, SWITCHES).forEach(i -> ring.addSwitch("s" + i));
    for (int i = 0; i < SWITCHES; i++) {
      ring.connect(ring.addHost("h" + i), 1, i, 1, RATE);
      ring.connect(i, 2, (i + 1) % SWITCHES, 3, RATE);
    }
    for (int i = 0; i < SWITCHES * SWITCHES; i++) {
      ring.route(i / SWITCHES, i % SWITCHES, table.applyAsInt(i / SWITCHES, i % SWITCHES));
    }
    return ring.build();
  }
}
