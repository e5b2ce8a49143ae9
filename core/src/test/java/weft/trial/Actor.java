package weft.trial;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import weft.fabric.Terminal;
import weft.sim.Controls;
import weft.sim.Task;

/** A simulated process. Its script adds the actions of one step at a time, which run in turn. */
final class Actor {
  /** Calls {@code next} when it is over. */
  interface Action {
    void run(Runnable next);
  }

  private static final long CALL_NS = 120;

  final World world;
  final int id;
  final int job;

  /** Negative without MPI. */
  final int rank;

  final Core core;
  final List<Call> calls = new ArrayList<>();
  final List<Request> unmatchedSends = new ArrayList<>();
  final List<Request> unmatchedReceives = new ArrayList<>();

  /** The time spent computing between one global synchronisation and the next. */
  final LongArrayList computedNs = LongArrayList.of(0);

  Terminal terminal;
  double workFactor = 1;
  long startNs = -1;
  long endNs = -1;
  long asleepNs;
  long ranNs;

  private final Queue<Action> actions = new ArrayDeque<>();
  private IntPredicate script = step -> false;
  private Controls.@Nullable Sender sender;
  private int step;

  Actor(World world, int job, int rank, Terminal terminal) {
    this.world = world;
    this.job = job;
    this.rank = rank;
    this.terminal = terminal;
    id = world.actors.size();
    core = new Core(world.noiseSeed + 7919L * id);
    world.actors.add(this);
  }

  /** The script is given each step's number, and says whether there was such a step. */
  void start(IntPredicate steps) {
    script = steps;
    startNs = world.nowNs();
    world.running++;
    world.controls.at(startNs, this::next);
  }

  Controls.Sender sender() {
    if (sender == null) {
      sender = world.controls.sender(terminal.id(), Task.UNLIMITED);
    }
    return sender;
  }

  void compute(double workNs) {
    actions.add(
        next -> {
          long doneNs = core.finish(world.nowNs(), (long) workNs);
          int last = computedNs.size() - 1;
          computedNs.set(last, computedNs.getLong(last) + doneNs - world.nowNs());
          world.controls.at(doneNs, next);
        });
  }

  /** The call returns once its body is over and the process has its CPU. */
  void call(Call call, Action body) {
    actions.add(
        next -> {
          call.seq = calls.size();
          call.startNs = world.nowNs();
          calls.add(call);
          body.run(
              () ->
                  work(
                      CALL_NS,
                      () -> {
                        call.endNs = world.nowNs();
                        next.run();
                      }));
        });
  }

  void work(long workNs, Runnable next) {
    world.controls.at(core.finish(world.nowNs(), workNs), next);
  }

  private void next() {
    while (actions.isEmpty()) {
      if (!script.test(step++)) {
        endNs = world.nowNs();
        world.running--;
        return;
      }
    }
    actions.remove().run(this::next);
  }
}
