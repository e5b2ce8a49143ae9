package weft.diagnose.network;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.diagnose.time.Transfer;

/** What each kind of transfer takes and costs when nothing is in its way. */
final class Pace {
  /** Means over one kind. */
  private static final class Usual {
    private double count;
    private double costNs;
    private double timedCount;
    private double timedNs;

    private void add(Transfer transfer) {
      count += transfer.weight();
      costNs += transfer.costNs();
      if (transfer.timed()) {
        timedCount += transfer.weight();
        timedNs += transfer.weight() * transfer.durationNs();
      }
    }
  }

  private final Map<Kind, Usual> kinds = new HashMap<>();

  /** From a quiet part of the run, or from the baseline. */
  Pace(List<Transfer> undisturbed) {
    for (Transfer transfer : undisturbed) {
      kinds.computeIfAbsent(Kind.of(transfer), kind -> new Usual()).add(transfer);
      kinds.computeIfAbsent(Kind.onAnyPath(transfer), kind -> new Usual()).add(transfer);
    }
  }

  /**
   * What transfers cost beyond the usual, summed over all ranks. Faster ones make up for slower
   * ones, so noise cancels. A kind that has no usual cost counts for nothing.
   */
  double excessNs(List<Transfer> transfers) {
    double sum = 0;
    for (Transfer transfer : transfers) {
      Usual usual = usual(transfer);
      if (usual != null) {
        sum += transfer.costNs() - transfer.weight() * usual.costNs / usual.count;
      }
    }
    return sum;
  }

  /** How many times as long as usual the timed ones took; 1 if that is not known. */
  double factor(List<Transfer> transfers) {
    double tookNs = 0;
    double usualNs = 0;
    for (Transfer transfer : transfers) {
      Usual usual = usual(transfer);
      if (transfer.timed() && usual != null && usual.timedCount > 0) {
        tookNs += transfer.weight() * transfer.durationNs();
        usualNs += transfer.weight() * usual.timedNs / usual.timedCount;
      }
    }
    return usualNs > 0 ? tookNs / usualNs : 1;
  }

  private @Nullable Usual usual(Transfer transfer) {
    Usual own = kinds.get(Kind.of(transfer));
    return own != null ? own : kinds.get(Kind.onAnyPath(transfer));
  }
}
