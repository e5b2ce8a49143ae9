package weft.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.sim.Step.Compute;
import weft.sim.Step.Read;
import weft.sim.Step.Receive;
import weft.sim.Step.Send;
import weft.sim.Step.Wait;

/** What the steps mean. Between two hosts of a leaf, a packet of 1,250 bytes takes 290 ns. */
class ProgramsTest {
  private static final Fabric TREE = FatTree.parse("fat-tree:radix=4,pods=2");

  @Test
  void aReceiveWaitsForALateSender() {
    Log sender = new Log(new Compute(5000), new Send(1, 7, 1250));
    Log receiver = new Log(new Receive(0, 7), Step.WAIT_ALL);

    simulation(sender, receiver).run();

    assertThat(receiver.endNs).isEqualTo(5290);
    assertThat(receiver.transfers)
        .isEqualTo(sender.transfers)
        .containsExactly(new Transfer(0, 0, 1, 7, 1250, 5000, 5290));
  }

  @Test
  void aLateReceiveCompletesAtOnce() {
    Log sender = new Log(new Send(1, 7, 1250), Step.WAIT_ALL);
    Log receiver = new Log(new Compute(1_000_000), new Receive(0, 7), Step.WAIT_ALL);

    simulation(sender, receiver).run();

    assertThat(List.of(sender.endNs, receiver.endNs)).containsExactly(290L, 1_000_000L);
  }

  @Test
  void matchesByTagAndThenInOrder() {
    Log receiver =
        new Log(new Compute(9000), new Receive(0, 2), new Receive(0, 1), new Receive(0, 1));

    simulation(new Log(new Send(1, 1, 10), new Send(1, 1, 20), new Send(1, 2, 0)), receiver).run();

    assertThat(receiver.requests).containsExactly(0L, 1L, 2L);
    assertThat(receiver.transfers).map(Transfer::bytes).containsExactly(0L, 10L, 20L);
  }

  @Test
  void aWaitIsForOneRequest() {
    Log sender = new Log(new Send(1, 0, 1250), new Send(1, 0, 1 << 20), new Wait(0));

    simulation(sender, Program.IDLE).run();

    assertThat(sender.endNs).isEqualTo(290);
  }

  @Test
  void aReadCrossesTheFabricTwice() {
    Log client = new Log(new Read(1, 1250), Step.WAIT_ALL);

    simulation(client, Program.IDLE).run();

    assertThat(client.transfers).containsExactly(new Transfer(0, 1, 0, 0, 1250, 0, 90 + 290));
  }

  @Test
  void aMessageWithinAHostUsesNoLink() {
    Log alone = new Log(new Receive(0, 0), new Send(0, 0, 20_000), Step.WAIT_ALL);
    Simulation simulation = simulation(alone);

    simulation.run();

    assertThat(alone.endNs).isEqualTo(1000);
    assertThat(simulation.deliveredPackets()).isZero();
  }

  @Test
  void stopsAndGoesOnWithTheSameResult() {
    Log sender = new Log(new Compute(1_000_000), new Send(1, 0, 4096 * 100), Step.WAIT_ALL);
    Simulation simulation = simulation(sender, Program.IDLE);

    assertThat(simulation.runUntil(500_000)).isTrue();
    assertThat(simulation.runUntil(1_010_000)).isTrue();
    assertThat(simulation.counters(TREE.terminals().get(0).channel()).packets()).isEqualTo(30);
    assertThat(simulation.runUntil(2_000_000)).isFalse();
    assertThat(sender.endNs).isEqualTo(1_000_000 + Math.round(101 * 327.68 + 90));
  }

  @Test
  void reportsAReceiveThatNobodySendsTo() {
    Simulation simulation = simulation(new Log(new Receive(1, 0), Step.WAIT_ALL), Program.IDLE);

    assertThatThrownBy(simulation::run)
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("deadlock");
  }

  @Test
  void refusesATimeThatWouldOverflow() {
    Simulation simulation = simulation(new Log(new Compute(Long.MAX_VALUE)));

    assertThatThrownBy(simulation::run)
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("30 days");
  }

  private static Simulation simulation(Program... programs) {
    return new Simulation(
        TREE,
        Settings.DEFAULTS,
        IntStream.range(0, programs.length).mapToObj(i -> new Task(programs[i], i)).toList());
  }
}
