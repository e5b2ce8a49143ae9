package weft.sim;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program of given steps that remembers what completed, and when it ended. */
final class Log implements Program {
  final List<Long> requests = new ArrayList<>();
  final List<Transfer> transfers = new ArrayList<>();
  long endNs = -1;

  private final Program steps;

  Log(Step... steps) {
    this.steps = Program.of(steps);
  }

  @Override
  public @Nullable Step next(long nowNs) {
    Step step = steps.next(nowNs);
    endNs = step == null ? nowNs : endNs;
    return step;
  }

  @Override
  public void completed(long request, Transfer transfer) {
    requests.add(request);
    transfers.add(transfer);
  }
}
