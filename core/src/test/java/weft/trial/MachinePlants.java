package weft.trial;

import java.util.Arrays;
import java.util.List;
import weft.fabric.Terminal;

/** Causes that leave the program's calls as they are. A greater strength costs more time. */
final class MachinePlants {
  private MachinePlants() {}

  static void plant(World world, double strength, Dice dice) {
    String host = dice.oneOf(world.machine.hosts);
    switch (world.plan.cause) {
      case LOAD_IMBALANCE -> moveWork(world, strength, dice);
      case SLOW_HOST -> {
        world.ranksOn(host).forEach(rank -> rank.workFactor = 1 + strength);
        world.ranksOn(host).forEach(world::blame);
      }
      case CPU_CONTENTION -> {
        double sliceNs = dice.between(0.75e6, 3e6);
        List<Actor> ranks = world.ranksOn(host);
        for (Actor rank : world.plan.variant ? ranks : List.of(dice.oneOf(ranks))) {
          rank.core.share(strength, sliceNs);
          world.blame(rank);
        }
      }
      case NETWORK_CONGESTION -> Neighbours.addExchange(world, strength, dice);
      case IO_INTERFERENCE -> Neighbours.addWriters(world, strength, dice);
      case BAD_LINK -> damage(world, host, strength, dice);
      case HOST_BACKPRESSURE -> {
        double rate = world.plan.linkBytesPerSecond;
        for (Terminal terminal : world.machine.fabric.terminalsOf(host)) {
          world.simulation.drainAt(terminal.id(), rate / (1 + strength));
          world.tallies.of(terminal).blockedNsPerByte = strength * 1e9 / rate;
        }
        world.ranksOn(host).forEach(world::blame);
      }
      case NIC_IMBALANCE -> {
        for (Actor rank : world.plan.variant ? world.ranks : world.ranksOn(host)) {
          rank.terminal = world.machine.fabric.terminalsOf(rank.terminal.host()).get(0);
          world.blame(rank);
        }
      }
      case SLOW_STORAGE -> {
        double[] slowness = world.storage.slowness;
        int server = dice.below(slowness.length);
        boolean one = world.plan.variant;
        Arrays.fill(slowness, one ? server : 0, one ? server + 1 : slowness.length, 1 + strength);
      }
      default -> {}
    }
  }

  /** A few ranks, on different hosts, get more of the same total. */
  private static void moveWork(World world, double strength, Dice dice) {
    Plan plan = world.plan;
    int heavy = 1 + dice.below(Math.min(3, plan.ranks / 8));
    double mean = 1 + strength * heavy / plan.ranks;
    world.ranks.forEach(rank -> rank.workFactor = 1 / mean);
    for (int host : dice.order(plan.hosts()).subList(0, heavy)) {
      Actor rank = world.rank(host * plan.perHost + dice.below(plan.perHost));
      rank.workFactor = (1 + strength) / mean;
      world.blame(rank);
    }
  }

  /** A host's cable or a leaf's uplink damages packets, and stalls while it sends them again. */
  private static void damage(World world, String host, double strength, Dice dice) {
    int cable = dice.oneOf(world.machine.uplinks);
    if (world.plan.variant) {
      cable = world.machine.fabric.terminalsOf(host).get(0).channel();
      world.hostsAtFault.add(host);
    }
    double retryPackets = dice.between(20, 60);
    long retryNs = (long) (retryPackets * World.PACKET_BYTES * 1e9 / world.plan.linkBytesPerSecond);
    for (int channel : List.of(cable, cable ^ 1)) {
      world.controls.setBack(
          channel,
          () -> {
            if (!dice.chance(strength / retryPackets)) {
              return 0;
            }
            world.tallies.damaged.merge(channel, 1L, Long::sum);
            return retryNs;
          });
    }
  }
}
