package weft.diagnose.compute;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Excess;
import weft.diagnose.time.Rank;
import weft.diagnose.time.RankTime;

/** Each rank's compute, less what it was queued for a CPU beyond the other ranks. */
final class Workloads {
  /** A rank with less than this part of the largest excess is hidden behind the slower ones. */
  private static final double LEAST_OF_WORST = 0.4;

  private final Subject subject;
  private final Map<Rank, Double> workNs = new LinkedHashMap<>();

  private Workloads(Subject subject) {
    this.subject = subject;
    CpuShortage shortage = CpuShortage.of(subject);
    Map<Rank, Double> queuedNs = new HashMap<>();
    for (CpuShortage.Queued one : shortage.ranks()) {
      RankTime time = one.time();
      double busyNs = time.computeNs() + time.transferNs() + time.ioNs();
      queuedNs.put(time.rank(), shortage.extraNs(one) * time.computeNs() / Math.max(1, busyNs));
    }
    for (RankTime time : subject.split().ranks()) {
      double ns = time.computeNs() - queuedNs.getOrDefault(time.rank(), 0.0);
      workNs.put(time.rank(), Math.max(0, ns));
    }
  }

  static Workloads of(Subject subject) {
    return subject.shared(Workloads.class, Workloads::new);
  }

  double ns(Rank rank) {
    return workNs.getOrDefault(rank, 0.0);
  }

  double meanNs(Collection<Rank> ranks) {
    return ranks.stream().mapToDouble(this::ns).average().orElse(0);
  }

  List<Rank> others(Collection<Rank> ranks) {
    Set<Rank> left = Set.copyOf(ranks);
    return workNs.keySet().stream().filter(rank -> !left.contains(rank)).toList();
  }

  /** The most work less the mean, or zero if that is too little to be a finding. */
  double unevenNs() {
    double mostNs = workNs.values().stream().mapToDouble(ns -> ns).max().orElse(0);
    double unevenNs = Math.min(mostNs - meanNs(workNs.keySet()), subject.split().imbalanceNs());
    return subject.share(unevenNs) < Subject.LEAST_SHARE ? 0 : unevenNs;
  }

  /** The mean rank's waits for ranks that computed longer, as far as no finding has them yet. */
  double unclaimedNs() {
    double unclaimedNs = subject.split().imbalanceNs();
    for (Finding finding : subject.findings()) {
      if (finding.cause() == Cause.CPU_CONTENTION) {
        boolean counted = !CpuShortage.of(subject).ranks().isEmpty();
        unclaimedNs = counted ? unevenNs() : unclaimedNs - finding.lostNs();
      } else if (finding.cause() == Cause.SLOW_HOST) {
        unclaimedNs -= finding.ranks().size() == workNs.size() ? 0 : finding.lostNs();
      }
    }
    return Math.max(0, unclaimedNs);
  }

  /** The ranks that the others waited for. */
  List<Rank> heavy() {
    boolean contended = subject.found(Cause.CPU_CONTENTION);
    double meanNs = meanNs(workNs.keySet());
    // Under contention, which rank is slowest in a step is chance, and only the totals tell.
    Map<Rank, Double> excessNs =
        subject.split().excesses().stream()
            .collect(
                Collectors.toMap(
                    Excess::rank, one -> contended ? ns(one.rank()) - meanNs : one.ns()));
    double mostNs = excessNs.values().stream().mapToDouble(ns -> ns).max().orElse(0);
    return workNs.keySet().stream()
        .filter(rank -> mostNs > 0 && excessNs.getOrDefault(rank, 0.0) >= LEAST_OF_WORST * mostNs)
        .toList();
  }
}
