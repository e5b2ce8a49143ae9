package weft.diagnose.storage;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Rank;
import weft.diagnose.time.RankTime;

/**
 * The time in file calls, and in the waits that began there, that no finding or throttle explains
 * yet. The storage rules draw on it in turn, so that none counts what another did.
 */
final class Ledger {
  private static final String SIGHT =
      """
      SELECT (SELECT count(rank) > 1 FROM endpoints WHERE %s),
        EXISTS (FROM profile WHERE api = 'mpi' AND %s)
      """;

  private record Sight(boolean parallel, boolean mpi) {}

  private final Subject subject;
  private final List<Load> loads;
  private final Sight sight;
  private final double[] leftNs;
  private final Map<Rank, Double> waitsNs = new HashMap<>();
  private final Set<Rank> threaded = new HashSet<>();
  private final double throttledNs;

  private Ledger(Subject subject) {
    this.subject = subject;
    loads = FileCalls.of(subject).loads();
    String sql = SIGHT.formatted(subject.job().owns("id"), subject.job().owns("endpoint"));
    sight =
        loads.isEmpty() ? new Sight(false, false) : subject.data().list(Sight.class, sql).get(0);
    leftNs = new double[loads.isEmpty() ? 0 : loads.get(loads.size() - 1).id() + 1];
    loads.forEach(load -> leftNs[load.id()] = load.timeNs());
    fitToSplit();
    if (sight.mpi) {
      subject.split().delays().stream()
          .filter(delay -> delay.activity() == Activity.IO)
          .forEach(delay -> waitsNs.merge(delay.rank(), delay.causedNs(), Double::sum));
    } else if (sight.parallel) {
      presumeWaits();
    }
    double beforeNs = allLeftNs();
    Throttle.of(subject).ifPresent(this::excuse);
    throttledNs = beforeNs - allLeftNs();
  }

  static Ledger of(Subject subject) {
    return subject.shared(Ledger.class, Ledger::new);
  }

  /** Whether the processes are ranks of one program, and so each other's peers. */
  boolean hasPeers() {
    return sight.parallel;
  }

  /**
   * The source shows no MPI calls, so all ranks are taken to wait for the one with the most I/O.
   */
  boolean presumesWaits() {
    return sight.parallel && !sight.mpi;
  }

  /** What the throttle cost the mean rank, with the waits for throttled ranks. */
  double throttledNs() {
    return throttledNs;
  }

  double leftNs(Load load) {
    return leftNs[load.id()];
  }

  /** All that is left of these loads. */
  Claim claim(Predicate<Load> wanted) {
    Claim claim = new Claim();
    loads.stream().filter(wanted).forEach(load -> claim.add(load, leftNs(load)));
    return claim;
  }

  /**
   * The waits behind time that other ranks did not spend too: each can have waited for all of it.
   */
  Map<Rank, Double> waitsBehindExcess(Claim claim) {
    Map<Rank, Double> waits = claim.byRank();
    int others = subject.job().ranks().size() - 1;
    waits.replaceAll((rank, ns) -> Math.min(ns * others, waitsNs.getOrDefault(rank, 0.0)));
    return waits;
  }

  /** The claim's share of the waits that were seen to begin in its ranks' I/O. */
  Map<Rank, Double> waitsInProportion(Claim claim) {
    Map<Rank, Double> waits = presumesWaits() ? new HashMap<>() : claim.byRank();
    Map<Rank, Double> allNs = claim(load -> true).byRank();
    waits.replaceAll(
        (rank, ns) -> waitsNs.getOrDefault(rank, 0.0) * ns / allNs.getOrDefault(rank, ns));
    return waits;
  }

  double meanNs(Map<Rank, Double> waits) {
    return subject.perRank(waits.values().stream().mapToDouble(ns -> ns).sum());
  }

  /** Makes the finding and takes its time off, if the loss is worth telling. */
  List<Finding> settle(
      Claim claim, Map<Rank, Double> waits, double lostNs, Supplier<Finding> finding) {
    if (subject.share(lostNs) < Subject.LEAST_SHARE) {
      return List.of();
    }
    claim.parts().forEach(part -> leftNs[part.load().id()] -= part.ns());
    waits.forEach((rank, ns) -> waitsNs.merge(rank, -ns, Double::sum));
    boolean doubted = claim.byRank().keySet().stream().anyMatch(threaded::contains);
    return List.of(doubted ? onOtherThreads(finding.get()) : finding.get());
  }

  private static Finding onOtherThreads(Finding found) {
    return new Finding(
        found.cause(),
        found.lostNs(),
        found.ranks(),
        found.hosts(),
        found.range(),
        Confidence.LOW,
        found.evidence()
            + " File calls took longer than the run, so they were on several threads, and may not have held it up.",
        found.advice() + " A trace from 'weft record' tells the threads apart.");
  }

  private double allLeftNs() {
    return subject.perRank(claim(load -> true).ns()) + meanNs(waitsNs);
  }

  /** Threads add up in the loads, but only the one that the split follows holds its rank up. */
  private void fitToSplit() {
    Map<Rank, Double> parts = claim(load -> true).byRank();
    for (RankTime time : subject.split().ranks()) {
      double mostNs = subject.split().traced() ? time.ioNs() : (double) time.rank().durationNs();
      if (!subject.split().traced() && parts.getOrDefault(time.rank(), 0.0) > mostNs) {
        threaded.add(time.rank());
      }
      parts.computeIfPresent(time.rank(), (rank, ns) -> Math.min(1, mostNs / ns));
    }
    scale(load -> true, parts);
  }

  private void presumeWaits() {
    Map<Rank, Double> ioNs = claim(load -> true).byRank();
    List<Rank> ranks = subject.job().ranks();
    double[] sorted = ranks.stream().mapToDouble(r -> ioNs.getOrDefault(r, 0.0)).sorted().toArray();
    double usualNs = sorted[(sorted.length - 1) / 2];
    double waitedNs = 0;
    double excessNs = 0;
    for (double ns : sorted) {
      waitedNs += sorted[sorted.length - 1] - ns;
      excessNs += Math.max(0, ns - usualNs);
    }
    double perExcess = excessNs > 0 ? waitedNs / excessNs : 0;
    ioNs.forEach((rank, ns) -> waitsNs.put(rank, perExcess * Math.max(0, ns - usualNs)));
  }

  /** A stream is paced when its buffer is emptied, which may be in a flush or a close. */
  private void excuse(Throttle throttle) {
    Predicate<Load> paced = load -> load.bytes() > 0 && load.operation() != Operation.SEEK;
    Map<Rank, Double> heldNs = throttle.heldNs(loads);
    Map<Rank, Double> parts = claim(paced).byRank();
    parts.replaceAll((rank, ns) -> Math.max(0, 1 - heldNs.getOrDefault(rank, 0.0) / ns));
    Map<Rank, Double> beforeNs = claim(load -> true).byRank();
    scale(paced, parts);
    Map<Rank, Double> afterNs = claim(load -> true).byRank();
    waitsNs.replaceAll(
        (rank, ns) -> ns * afterNs.getOrDefault(rank, 0.0) / beforeNs.getOrDefault(rank, 1.0));
  }

  private void scale(Predicate<Load> wanted, Map<Rank, Double> parts) {
    for (Load load : loads) {
      if (wanted.test(load)) {
        leftNs[load.id()] *= parts.getOrDefault(load.rank(), 1.0);
      }
    }
  }
}
