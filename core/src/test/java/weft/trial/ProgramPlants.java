package weft.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Causes that are a phase of the program. Without the plant, it does the same work well. */
final class ProgramPlants {
  private static final String SEND = "update (fields.c:52)";
  private static final String RECEIVE = "update (fields.c:57)";
  private static final String WAIT = "update (fields.c:63)";
  private static final int TAG = 10;

  private final World world;
  private final Plan plan;
  private final boolean planted;

  /** Roughly what the plant is to add to each step. */
  private final double costNs;

  ProgramPlants(World world, double strength, boolean planted) {
    this.world = world;
    this.planted = planted;
    plan = world.plan;
    costNs = strength * world.stepNs;
  }

  void add(Dice dice) {
    switch (plan.cause) {
      case INCAST -> gather(dice.oneOf(world.ranks));
      case SMALL_MESSAGES -> fragments(dice.oneOf(8, 24, 64, 256));
      case UNEXPECTED_MESSAGES -> {
        if (plan.variant) {
          flood(dice.oneOf(2048, 4096, 8192));
        } else {
          lateReceives(dice.oneOf(128, 256, 512) * 1024L);
        }
      }
      case SMALL_IO -> records(dice.oneOf(64, 256, 1024, 4096));
      case METADATA_IO -> lookUps();
      case SERIAL_IO -> funnel();
      default -> {}
    }
  }

  /** All send to one rank at once, or else each to another. */
  private void gather(Actor root) {
    long bytes = 8 + (long) (costNs / 1e9 * plan.linkBytesPerSecond / plan.ranks) / 8 * 8;
    world.blame(root);
    world.phases.add(
        (self, step) -> {
          if (!planted) {
            Mpi.sendReceive(self, opposite(self), opposite(self), TAG, bytes, SEND);
          } else if (self.id == root.id) {
            List<Request> requests =
                world.ranks.stream()
                    .filter(from -> from.id != root.id)
                    .map(from -> Mpi.startReceive(self, from, TAG, bytes, RECEIVE))
                    .toList();
            Mpi.waitAll(self, requests, WAIT);
          } else {
            Mpi.send(self, root, TAG, bytes, SEND);
          }
        });
  }

  /** Values are exchanged one by one, or else together. */
  private void fragments(long bytes) {
    long count = 1 + (long) (costNs / 1500);
    world.phases.add(
        (self, step) -> {
          for (long piece = planted ? count : 1; piece > 0; piece--) {
            long size = planted ? bytes : bytes * count;
            Mpi.sendReceive(self, opposite(self), opposite(self), TAG, size, SEND);
          }
        });
  }

  /** Eager messages pile up before their receives, each of which searches the pile. */
  private void flood(long bytes) {
    int count = 1 + (int) Math.sqrt(costNs / 20);
    world.ranks.forEach(world::blame);
    world.phases.add(
        (self, step) -> {
          List<Request> requests = new ArrayList<>();
          for (int tag = TAG; !planted && tag < TAG + count; tag++) {
            requests.add(Mpi.startReceive(self, opposite(self), tag, bytes, RECEIVE));
          }
          for (int tag = TAG; tag < TAG + count; tag++) {
            requests.add(Mpi.startSend(self, opposite(self), tag, bytes, SEND));
          }
          self.compute(world.computeNs / 2);
          for (int tag = TAG + count - 1; planted && tag >= TAG; tag--) {
            Mpi.receive(self, opposite(self), tag, bytes, RECEIVE);
          }
          Mpi.waitAll(self, requests, WAIT);
        });
  }

  /** Half of the ranks compute before they receive, and so hold up senders with as much to do. */
  private void lateReceives(long bytes) {
    world.ranks.subList(plan.ranks / 2, plan.ranks).forEach(world::blame);
    world.phases.add(
        (self, step) -> {
          if (self.rank < plan.ranks / 2) {
            Mpi.send(self, opposite(self), TAG, bytes, SEND);
            self.compute(costNs);
          } else {
            self.compute(planted ? costNs : 0);
            Mpi.receive(self, opposite(self), TAG, bytes, RECEIVE);
            self.compute(planted ? 0 : costNs);
          }
          Mpi.collective(self, "MPI_Allreduce", 8, WAIT);
        });
  }

  /** Records are written one by one, or else together. */
  private void records(long bytes) {
    long count = 1 + (long) (quarterNs() / plan.requestNs);
    long size = planted ? bytes : bytes * count;
    quarterly(
        (self, dump) ->
            world.storage.dump(self, Application.file(self, dump), size, planted ? count : 1));
  }

  /** Many files are looked up, opened and closed, or else one. */
  private void lookUps() {
    long count = planted ? 1 + (long) (quarterNs() / plan.requestNs / 3) : 1;
    quarterly(
        (self, dump) -> {
          for (long item = 0; item < count; item++) {
            String file = "/scratch/data/item" + item + "." + (plan.variant ? self.rank : dump);
            List.of("stat", "open", "close").forEach(name -> world.storage.ask(self, name, file));
          }
        });
  }

  /** Rank 0 takes each rank's part in turn and writes them all, or else each writes its own. */
  private void funnel() {
    long bytes = 8 + (long) (quarterNs() / 1e9 * plan.streamBytesPerSecond / plan.ranks) / 8 * 8;
    world.blame(world.rank(0));
    quarterly(
        (self, dump) -> {
          String file = Application.file(self, dump);
          if (!planted) {
            world.storage.dump(self, file, bytes, 1);
          } else if (self.rank == 0) {
            for (Actor from : world.ranks.subList(1, plan.ranks)) {
              Mpi.receive(self, from, TAG, bytes, RECEIVE);
            }
            world.storage.dump(self, file, bytes * plan.ranks, 1);
          } else {
            Mpi.send(self, world.rank(0), TAG, bytes, SEND);
          }
          Mpi.collective(self, "MPI_Barrier", 0, WAIT);
        });
  }

  private void quarterly(ObjIntConsumer<Actor> phase) {
    world.phases.add(Application.quarterly(phase));
  }

  private double quarterNs() {
    return costNs * plan.steps / Application.DUMPS;
  }

  private Actor opposite(Actor self) {
    return world.rank(self.rank + plan.ranks / 2);
  }
}
