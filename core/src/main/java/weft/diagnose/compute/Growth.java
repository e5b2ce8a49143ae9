package weft.diagnose.compute;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Rank;

/** Each rank's compute beside that of the same rank in the baseline. */
record Growth(Workloads now, Map<Rank, Double> beforeNs) {
  /** By this share, the compute of two good runs may differ. */
  static final double NOISE = 0.03;

  /** Empty unless both runs have the same ranks. */
  static Optional<Growth> of(Subject subject, Subject baseline) {
    List<Rank> ranks = subject.job().ranks();
    List<Rank> before = baseline.job().ranks();
    if (ranks.isEmpty() || ranks.size() != before.size()) {
      return Optional.empty();
    }
    Map<Rank, Double> beforeNs = new HashMap<>();
    for (int at = 0; at < ranks.size(); at++) {
      beforeNs.put(ranks.get(at), Workloads.of(baseline).ns(before.get(at)));
    }
    return Optional.of(new Growth(Workloads.of(subject), beforeNs));
  }

  /** As a share of what the ranks computed in the baseline. */
  double of(List<Rank> ranks) {
    return addedNs(ranks) / Math.max(1, meanBeforeNs(ranks));
  }

  double addedNs(List<Rank> ranks) {
    return now.meanNs(ranks) - meanBeforeNs(ranks);
  }

  /**
   * Most of these ranks' lead is new, and was not taken from the other ranks, as work that had
   * moved would be.
   */
  boolean explains(List<Rank> late) {
    List<Rank> others = now.others(late);
    double leadNs = now.meanNs(late) - now.meanNs(others);
    double movedNs = -addedNs(others) * others.size() / late.size();
    boolean moved = of(others) < -NOISE && movedNs > addedNs(late) / 2;
    return addedNs(late) - addedNs(others) >= leadNs / 2 && !moved;
  }

  private double meanBeforeNs(List<Rank> ranks) {
    return ranks.stream().mapToDouble(rank -> beforeNs.getOrDefault(rank, 0.0)).average().orElse(0);
  }
}
