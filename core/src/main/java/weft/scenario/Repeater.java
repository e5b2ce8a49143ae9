package weft.scenario;

import java.util.ArrayDeque;
import java.util.Queue;
import weft.sim.Program;
import weft.sim.Step;
import weft.sim.Transfer;

/** The program of one rank: a pause, the stages of an operation, and so on without end. */
final class Repeater implements Program {
  private static final int NOT_BEGUN = -1;

  private final int rank;
  private final int task;
  private final Stages stages;
  private final Pauses pauses;
  private final Meter meter;
  private final Queue<Step> due = new ArrayDeque<>(2);
  private int number = NOT_BEGUN;
  private int stage;
  private long startNs;

  Repeater(int rank, int task, Stages stages, Pauses pauses, Meter meter) {
    this.rank = rank;
    this.task = task;
    this.stages = stages;
    this.pauses = pauses;
    this.meter = meter;
    stage = stages.count();
  }

  @Override
  public Step next(long nowNs) {
    if (!due.isEmpty()) {
      return due.remove();
    }
    if (stage == stages.count()) {
      if (number != NOT_BEGUN) {
        meter.ended(rank, number, startNs, nowNs);
      }
      stage = 0;
      return new Step.Compute(pauses.beforeNs(++number, nowNs));
    }
    if (stage == 0) {
      startNs = nowNs;
      meter.began(nowNs);
    }
    due.addAll(stages.steps(rank, stage++, number));
    due.add(Step.WAIT_ALL);
    return due.remove();
  }

  @Override
  public void completed(long request, Transfer transfer) {
    meter.completed(task, number, transfer);
  }
}
