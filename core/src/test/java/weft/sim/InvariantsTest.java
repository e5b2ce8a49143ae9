package weft.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Terminal;

/** Random traffic on random two-level fabrics of mixed speeds, with random settings. */
class InvariantsTest {
  private static final long[] RATES = {2_000_000_000L, 32_000_000_000L, 400_000_000_000L};

  private record Case(
      Fabric fabric, Settings settings, Simulation simulation, List<Log> logs, List<Flow> flows) {}

  @Property(tries = 60, seed = "1")
  void conservesBytes(@ForAll long seed) {
    Case test = draw(seed);

    test.simulation.run();

    assertThat(test.logs.stream().flatMap(log -> log.transfers.stream()).map(Transfer::bytes))
        .containsExactlyInAnyOrderElementsOf(test.flows.stream().map(Flow::bytes).toList());
    long[] balance = new long[test.fabric.nodes().size()];
    for (Channel channel : test.fabric.channels()) {
      PortCounters counters = test.simulation.counters(channel.id());
      balance[channel.node()] -= counters.bytes();
      balance[channel.peer()] += counters.bytes();
      assertThat(counters.queuedBytes()).isZero();
    }
    List<Terminal> terminals = test.fabric.terminals();
    for (Flow flow : test.flows) {
      long packets = (flow.bytes() - 1) / test.settings.packetBytes() + 1;
      long wireBytes = flow.bytes() + packets * test.settings.headerBytes();
      balance[terminals.get(flow.source()).node()] += wireBytes;
      balance[terminals.get(flow.destination()).node()] -= wireBytes;
    }
    assertThat(balance).containsOnly(0);
  }

  @Property(tries = 60, seed = "2")
  void overflowsNoBufferAndBeatsNoRate(@ForAll long seed) {
    Case test = draw(seed);
    int packetBytes = test.settings.packetBytes() + test.settings.headerBytes();
    int laneBytes =
        test.settings.bufferPackets() / test.settings.lanes() * ((packetBytes + 63) / 64 * 64);
    long[] before = new long[test.fabric.channels().size()];
    long stepNs = 20_000;

    for (long timeNs = stepNs; test.simulation.runUntil(timeNs); timeNs += stepNs) {
      test.simulation.checkRoutes();
      for (Channel channel : test.fabric.channels()) {
        PortCounters now = test.simulation.counters(channel.id());
        double bytesPerNs = channel.bitsPerSecond() / 8e9;
        // A packet counts when it ends, so one may have begun before the step.
        assertThat((double) now.bytes() - before[channel.id()])
            .isLessThanOrEqualTo((stepNs + 2) * bytesPerNs + packetBytes);
        assertThat((double) now.bytes()).isLessThanOrEqualTo(timeNs * bytesPerNs);
        assertThat(now.mostCreditBytes()).isLessThanOrEqualTo(laneBytes);
        before[channel.id()] = now.bytes();
      }
    }
  }

  @Property(tries = 20, seed = "3")
  void repeatsItself(@ForAll long seed) {
    Case first = draw(seed);
    Case second = draw(seed);

    first.simulation.run();
    for (long timeNs = 0; second.simulation.runUntil(timeNs); timeNs += 7777) {
      assertThat(second.simulation.nowNs()).isEqualTo(timeNs);
    }

    assertThat(second.logs.stream().map(log -> log.transfers))
        .isEqualTo(first.logs.stream().map(log -> log.transfers).toList());
  }

  private static Case draw(long seed) {
    Random random = new Random(seed);
    Fabric fabric = fabric(random);
    int lanes = 1 + random.nextInt(3);
    Settings settings =
        new Settings(
            256 << random.nextInt(5),
            random.nextInt(40),
            lanes + random.nextInt(16),
            lanes,
            random.nextInt(200),
            random.nextInt(2) * 700L,
            1e10,
            random.nextBoolean(),
            seed);
    int hosts = fabric.terminals().size();
    List<Flow> flows = new ArrayList<>();
    List<Log> logs = new ArrayList<>();
    List<Task> tasks = new ArrayList<>();
    for (int host = 0; host < hosts; host++) {
      List<Step> steps = new ArrayList<>();
      for (int i = random.nextInt(6); i > 0; i--) {
        int peer = (host + 1 + random.nextInt(hosts - 1)) % hosts;
        long bytes = 1L + random.nextInt(1 << (1 + random.nextInt(17)));
        flows.add(new Flow(host, peer, bytes, 0));
        steps.add(new Step.Write(peer, bytes));
        steps.add(random.nextBoolean() ? Step.WAIT_ALL : new Step.Compute(random.nextInt(30_000)));
      }
      logs.add(new Log(steps.toArray(Step[]::new)));
      tasks.add(
          new Task(
              logs.get(host),
              host,
              random.nextInt(lanes),
              random.nextInt(4) == 0 ? 1e9 : Task.UNLIMITED));
    }
    Simulation simulation = new Simulation(fabric, settings, tasks);
    simulation.drainAt(random.nextInt(hosts), 5e8);
    return new Case(fabric, settings, simulation, logs, flows);
  }

  private static Fabric fabric(Random random) {
    Fabric.Builder fabric = new Fabric.Builder();
    int spines = 1 + random.nextInt(3);
    for (int spine = 0; spine < spines; spine++) {
      fabric.addSwitch("spine" + spine);
    }
    for (int number = 2 + random.nextInt(3); number > 0; number--) {
      int leaf = fabric.addSwitch("leaf" + number);
      for (int spine = 0; spine < spines; spine++) {
        fabric.connect(leaf, 10 + spine, spine, number, RATES[random.nextInt(RATES.length)]);
      }
      for (int port = 1 + random.nextInt(4); port > 0; port--) {
        fabric.connect(
            fabric.addHost("n" + number + port),
            1,
            leaf,
            port,
            RATES[random.nextInt(RATES.length)]);
      }
    }
    return fabric.build();
  }
}
