package weft.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** The job's healthy program: compute, exchange, now and then a reduction, and perhaps files. */
final class Application {
  static final int DUMPS = 4;
  private static final int STAGES = 4;
  private static final double IMBALANCE = 0.01;

  private Application() {}

  static void run(World world, int steps) {
    for (Actor self : world.ranks) {
      Dice dice = new Dice(world.noiseSeed + 104_729L * (self.rank + 1));
      double workNs = world.computeNs * self.workFactor * (1 + dice.between(-1, 1) * IMBALANCE);
      self.start(
          step -> {
            if (step < steps) {
              step(self, step, workNs * Math.exp(world.plan.jitter * dice.normal()));
            } else if (step == steps) {
              Mpi.collective(self, "MPI_Barrier", 0, "main (main.c:140)");
            }
            return step <= steps;
          });
    }
    world.simulation.run();
  }

  /** A phase that ends each quarter of the run. */
  static ObjIntConsumer<Actor> quarterly(ObjIntConsumer<Actor> phase) {
    return (self, step) -> {
      int every = self.world.plan.steps / DUMPS;
      if (step % every == every - 1) {
        phase.accept(self, step / every);
      }
    };
  }

  static String file(Actor self, int dump) {
    return "/scratch/data/part" + dump + "." + self.id;
  }

  /** Each rank writes a file of its own, in requests of 1 MiB or more. */
  static void addFiles(World world) {
    Plan plan = world.plan;
    double seconds = world.stepNs / 1e9 * plan.steps * plan.ioShare / (1 - plan.ioShare);
    long mebibytes = Math.round(seconds * plan.streamBytesPerSecond / DUMPS / (1 << 20));
    if (mebibytes > 0 || plan.cause == Cause.SLOW_STORAGE) {
      long pieces = 1 + mebibytes / 8;
      long bytes = Math.max(1, mebibytes / pieces) << 20;
      world.phases.add(
          quarterly((self, dump) -> world.storage.dump(self, file(self, dump), bytes, pieces)));
    }
  }

  private static void step(Actor self, int step, double workNs) {
    World world = self.world;
    Plan plan = world.plan;
    long bytes = plan.messageBytes;
    boolean piped = plan.pattern == Plan.Pattern.PIPELINE;
    int stride = plan.ranks / STAGES;
    if (piped && self.rank >= stride) {
      Mpi.receive(self, world.rank(self.rank - stride), 1, bytes, "advance (solver.c:61)");
    }
    self.compute(workNs);
    switch (plan.pattern) {
      case STENCIL -> exchange(self, 1, -1, stride, -stride);
      case PAIRS -> exchange(self, plan.ranks / 2);
      case ALLREDUCE -> Mpi.collective(self, "MPI_Allreduce", bytes, "advance (solver.c:74)");
      case ALL_TO_ALL -> Mpi.collective(self, "MPI_Alltoall", bytes, "advance (solver.c:77)");
      case PIPELINE -> {
        if (self.rank + stride < plan.ranks) {
          Mpi.send(self, world.rank(self.rank + stride), 1, bytes, "advance (solver.c:69)");
        }
      }
    }
    world.phases.forEach(phase -> phase.accept(self, step));
    if ((step + 1) % plan.stepsPerReduction == 0) {
      Mpi.collective(self, "MPI_Allreduce", 8, "residual (solver.c:112)");
    }
  }

  private static void exchange(Actor self, int... offsets) {
    long bytes = self.world.plan.messageBytes;
    List<Request> requests = new ArrayList<>();
    for (int tag = 0; tag < offsets.length; tag++) {
      Actor to = self.world.rank(self.rank + offsets[tag]);
      Actor from = self.world.rank(self.rank - offsets[tag]);
      if (self.world.plan.blocking) {
        Mpi.sendReceive(self, to, from, tag, bytes, "exchange (solver.c:35)");
      } else {
        requests.add(Mpi.startReceive(self, from, tag, bytes, "exchange (solver.c:41)"));
        requests.add(Mpi.startSend(self, to, tag, bytes, "exchange (solver.c:42)"));
      }
    }
    if (!requests.isEmpty()) {
      Mpi.waitAll(self, requests, "exchange (solver.c:45)");
    }
  }
}
