package weft.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.FatTree;

/** Times that can be worked out by hand, on 1,024 hosts with 8 to a leaf and 64 to a pod. */
class ClosedFormsTest {
  private static final Fabric TREE = FatTree.parse("fat-tree:radix=16,pods=16");
  private static final double PACKET_NS = 4096 / 12.5;
  private static final long MIB = 1 << 20;
  private static final double MIB_NS = MIB / 12.5;

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "8, 3, 1", "64, 5, 1", "64, 5, 256"})
  void anIdlePathStoresAndForwards(int destination, int switches, int packets) {
    assertThat(lastNs(Settings.DEFAULTS, List.of(new Flow(0, destination, packets * 4096L, 700))))
        .isCloseTo((switches + packets) * PACKET_NS + switches * 90, within(1.0));
  }

  @ParameterizedTest
  @CsvSource({"16", "64"})
  void anIncastKeepsTheLastLinkBusy(int senders) {
    List<Flow> flows =
        IntStream.rangeClosed(1, senders).mapToObj(i -> new Flow(i * 15, 0, MIB, 0)).toList();

    assertThat(lastNs(Settings.DEFAULTS, flows))
        .isBetween(senders * MIB_NS, senders * MIB_NS + 2500);
  }

  @Test
  void aShiftMeetsNoContention() {
    List<Flow> flows =
        IntStream.range(0, 1024).mapToObj(i -> new Flow(i, (i + 512) % 1024, MIB, 0)).toList();

    assertThat(lastNs(Settings.DEFAULTS, flows)).isCloseTo(261 * PACKET_NS + 450, within(1.0));
  }

  @Test
  void headersAndTheHostsDelayAdd() {
    Settings settings = new Settings(1000, 250, 16, 1, 0, 5000, 1e9, false, 1);

    assertThat(lastNs(settings, List.of(new Flow(0, 1, 10_000, 0)))).isEqualTo(5000 + 11 * 100);
  }

  @Test
  void adaptiveRoutingCuresAPermutation() {
    List<Integer> targets = new ArrayList<>(IntStream.range(0, 1024).boxed().toList());
    Collections.shuffle(targets, new Random(1));
    List<Flow> flows =
        IntStream.range(0, 1024).mapToObj(i -> new Flow(i, targets.get(i), MIB, 0)).toList();

    assertThat(lastNs(Settings.DEFAULTS, flows)).isGreaterThan(4 * MIB_NS);
    assertThat(lastNs(Settings.DEFAULTS.withAdaptive(true), flows)).isLessThan(1.6 * MIB_NS);
  }

  /** Each packet finds all eight uplinks idle. The bounds are five standard deviations. */
  @Test
  void adaptiveRoutingFavoursNoPortInATie() {
    Step[] steps =
        IntStream.range(0, 1600)
            .mapToObj(i -> i % 2 == 0 ? new Step.Write(1, 64) : new Step.Compute(10_000))
            .toArray(Step[]::new);
    Simulation simulation =
        new Simulation(
            TREE,
            Settings.DEFAULTS.withAdaptive(true),
            List.of(new Task(Program.of(steps), 0), new Task(Program.IDLE, 8)));

    simulation.run();

    Channel cable = TREE.channels().get(TREE.terminals().get(0).channel());
    assertThat(TREE.channels())
        .filteredOn(channel -> channel.node() == cable.peer())
        .map(channel -> simulation.counters(channel.id()).packets())
        .filteredOn(packets -> packets > 0)
        .hasSize(8)
        .allMatch(packets -> Math.abs(packets - 100) < 47);
  }

  /** So a late packet has waited in a queue, which the ports' counters show. */
  @Test
  void adaptiveRoutingTakesNoDetourUnderLoad() {
    List<Task> tasks = new ArrayList<>(List.of(new Task(Program.IDLE, 64)));
    IntStream.range(0, 16)
        .forEach(host -> tasks.add(new Task(Program.of(new Step.Write(0, MIB)), host)));
    Simulation simulation = new Simulation(TREE, Settings.DEFAULTS.withAdaptive(true), tasks);

    simulation.run();

    List<PortCounters> ports =
        TREE.channels().stream().map(link -> simulation.counters(link.id())).toList();
    // Six links lie between pods.
    assertThat(ports.stream().mapToLong(PortCounters::bytes).sum()).isEqualTo(6 * 16 * MIB);
    assertThat(ports).anyMatch(port -> port.waitNs() > MIB_NS);
  }

  /** Eight hosts flood one. The victim shares only its leaf's uplink with one of them. */
  @ParameterizedTest
  @CsvSource({"0, 7.5, 8.5", "1, 1, 1.25"})
  void congestionSpreadsWithinALane(int lane, double least, double most) {
    Log victim = new Log(new Step.Compute(200_000), new Step.Write(1, MIB));
    List<Task> tasks =
        new ArrayList<>(List.of(new Task(Program.IDLE, 64), new Task(Program.IDLE, 72)));
    tasks.add(new Task(victim, 1, lane, Task.UNLIMITED));
    IntStream.of(0, 65, 66, 67, 68, 69, 70, 71)
        .forEach(host -> tasks.add(new Task(Program.of(new Step.Write(0, 4 * MIB)), host)));

    new Simulation(TREE, Settings.DEFAULTS.withLanes(2), tasks).run();

    assertThat(victim.transfers.get(0).durationNs() / MIB_NS).isBetween(least, most);
  }

  @Test
  void aSlowHostHoldsUpItsSenderAndCountsAsWaiting() {
    Log writer = new Log(new Step.Write(1, 10 * MIB), Step.WAIT_ALL);
    Simulation simulation =
        new Simulation(
            TREE, Settings.DEFAULTS, List.of(new Task(writer, 0), new Task(Program.IDLE, 1)));
    simulation.drainAt(1, 12.5e9 / 4);

    simulation.run();

    assertThat((double) writer.endNs).isCloseTo(40 * MIB_NS, withinPercentage(0.1));
    assertThat((double) simulation.counters(TREE.terminals().get(0).channel()).waitNs())
        .isCloseTo(30 * MIB_NS, withinPercentage(2));
  }

  @Test
  void writesAndReadsShareATasksPace() {
    Log client = new Log(new Step.Write(1, MIB), new Step.Read(2, MIB), Step.WAIT_ALL);
    List<Task> tasks =
        List.of(
            new Task(client, 0, 0, 1e8), new Task(Program.IDLE, 100), new Task(Program.IDLE, 200));

    new Simulation(TREE, Settings.DEFAULTS, tasks).run();

    assertThat((double) client.endNs).isCloseTo(2 * MIB / 0.1, withinPercentage(0.5));
  }

  @Test
  void ranksOfOneHostShareItsLinkEvenly() {
    Log first = new Log(new Step.Write(2, MIB), Step.WAIT_ALL);
    Log second = new Log(new Step.Write(2, MIB), Step.WAIT_ALL);

    new Simulation(
            TREE,
            Settings.DEFAULTS,
            List.of(new Task(first, 0), new Task(second, 0), new Task(Program.IDLE, 1)))
        .run();

    assertThat((double) first.endNs).isCloseTo(2 * MIB_NS, withinPercentage(1));
    assertThat((double) second.endNs).isCloseTo(2 * MIB_NS, withinPercentage(1));
  }

  private static double lastNs(Settings settings, List<Flow> flows) {
    return Collections.max(Flow.completionsNs(TREE, settings, flows));
  }
}
