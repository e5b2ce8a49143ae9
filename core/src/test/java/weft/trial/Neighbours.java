package weft.trial;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import weft.fabric.Terminal;

/** Other programs on the machine. */
final class Neighbours {
  private static final int HARMLESS = 1;
  private static final int HARMFUL = 2;
  private static final long BYTES = 1 << 20;

  private Neighbours() {}

  /** Two hosts of one leaf exchange for half of their time, over no link of the job's. */
  static void addHarmless(World world) {
    List<Terminal> spares = world.machine.sparesByLeaf.get(0);
    double pauseNs = BYTES * 1e9 / world.plan.linkBytesPerSecond;
    Actor one = new Actor(world, HARMLESS, 0, spares.get(0));
    pair(one, new Actor(world, HARMLESS, 1, spares.get(1)), pauseNs, world::isOver);
  }

  /** Spare hosts exchange in pairs across the spines, for a share of the job's steps. */
  static void addExchange(World world, double share, Dice dice) {
    List<List<Terminal>> spares = world.machine.sparesByLeaf;
    during(
        world,
        share,
        dice,
        over -> {
          int rank = 0;
          for (int leaf = 0; leaf < spares.size(); leaf += 2) {
            for (int at = 0; at < spares.get(leaf).size(); at++) {
              Actor one = new Actor(world, HARMFUL, rank++, spares.get(leaf).get(at));
              pair(one, new Actor(world, HARMFUL, rank++, spares.get(leaf + 1).get(at)), 0, over);
            }
          }
        });
  }

  /** Programs without MPI write, on the job's hosts or beside them, more than the servers take. */
  static void addWriters(World world, double share, Dice dice) {
    Machine machine = world.machine;
    List<Terminal> places = new ArrayList<>();
    if (world.plan.variant) {
      for (int host : dice.order(machine.hosts.size()).subList(0, 1 + dice.below(2))) {
        places.addAll(Collections.nCopies(4, machine.fabric.terminal(machine.hosts.get(host))));
      }
    } else {
      List<Terminal> spares = dice.oneOf(machine.sparesByLeaf);
      places.addAll(spares.subList(2, spares.size()));
    }
    places.forEach(place -> world.hostsAtFault.add(place.host()));
    double drain = world.plan.linkBytesPerSecond * dice.between(0.2, 0.6);
    machine.servers.forEach(server -> world.simulation.drainAt(server.id(), drain));
    during(
        world,
        share,
        dice,
        over -> places.forEach(place -> write(new Actor(world, HARMFUL, -1, place), over)));
  }

  private static void write(Actor self, BooleanSupplier over) {
    self.start(
        step -> {
          if (over.getAsBoolean()) {
            return false;
          }
          self.world.storage.write(self, Application.file(self, 0), 4 * BYTES);
          return true;
        });
  }

  /** The launch is told how to learn that its time is over. */
  private static void during(
      World world, double share, Dice dice, Consumer<BooleanSupplier> launch) {
    int steps = world.plan.steps;
    int length = Math.max(1, (int) Math.round(share * steps));
    int first = (int) (dice.between(0.2, 0.9) * (steps - length));
    boolean[] over = {false};
    world.phases.add(
        (self, step) -> {
          if (self.rank == 0 && step == first) {
            launch.accept(() -> over[0] || world.isOver());
          }
          over[0] |= self.rank == 0 && step == first + length;
        });
  }

  private static void pair(Actor one, Actor other, double pauseNs, BooleanSupplier over) {
    // Both make each step that either has begun.
    int[] begun = {0};
    for (Actor self : List.of(one, other)) {
      Actor peer = self.id == one.id ? other : one;
      self.start(
          step -> {
            if (step == begun[0] && over.getAsBoolean()) {
              return false;
            }
            begun[0] = Math.max(begun[0], step + 1);
            self.compute(pauseNs);
            Mpi.sendReceive(self, peer, peer, 0, BYTES, "swap (field.c:88)");
            return true;
          });
    }
  }
}
