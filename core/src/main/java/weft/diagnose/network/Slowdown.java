package weft.diagnose.network;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Transfer;

/**
 * Transfers were slower than they can be, as when they share a link with other traffic.
 *
 * @param lostNs the mean over all ranks
 * @param evidence a sentence on what was slow, when, and against what
 */
record Slowdown(Basis basis, Stretches during, double lostNs, String evidence) {
  /** What shows it. */
  enum Basis {
    /** The same transfers were faster at other times of the run. */
    QUIET_TIMES,
    BASELINE,
    /** Small messages took as long as only a queue makes them. */
    QUEUEING,
    /** Large messages moved far below the links' rate. */
    LINK_RATE,
    /** No transfer shows it, but the switches paused the job's adapters. */
    PAUSES
  }

  /** One more flow on a link doubles a transfer's time. Half of that is still clear of noise. */
  static final double LEAST_FACTOR = 1.5;

  /** A quiet time that was itself disturbed shows only a part of the loss. */
  private static final double MUCH_MORE = 2;

  private record Found(Optional<Slowdown> slowdown) {}

  static Optional<Slowdown> of(Subject subject) {
    return subject.shared(Found.class, one -> new Found(find(one))).slowdown;
  }

  /** The same transfers were seen to be faster. */
  boolean isCompared() {
    return basis == Basis.QUIET_TIMES || basis == Basis.BASELINE;
  }

  private static Optional<Slowdown> find(Subject subject) {
    List<Transfer> transfers = Transfers.overNetwork(subject);
    return Stream.of(
            SlowStretches.find(subject, transfers),
            SlowBins.find(subject),
            againstBaseline(subject, transfers),
            Queueing.find(subject, transfers),
            // The MPI library may as well be what falls short of the link rate.
            LinkRate.find(subject, transfers)
                .filter(one -> !CongestionSigns.during(subject, one).isEmpty()))
        .flatMap(Optional::stream)
        .filter(one -> subject.share(one.lostNs) >= Subject.LEAST_SHARE)
        .reduce((first, next) -> next.lostNs > MUCH_MORE * first.lostNs ? next : first)
        .or(() -> Pauses.find(subject));
  }

  private static Optional<Slowdown> againstBaseline(Subject subject, List<Transfer> transfers) {
    Subject baseline = Shortfall.comparableBaseline(subject).orElse(null);
    if (baseline == null) {
      return Optional.empty();
    }
    double factor;
    double lostNs;
    if (subject.split().traced() && baseline.split().traced()) {
      Pace pace = new Pace(Transfers.overNetwork(baseline));
      factor = pace.factor(transfers);
      lostNs = subject.perRank(pace.excessNs(transfers));
    } else if (Volume.of(subject).isLike(Volume.of(baseline))) {
      double costNs = subject.split().costNs(Activity.TRANSFER);
      lostNs = costNs - baseline.split().costNs(Activity.TRANSFER);
      factor = costNs / Math.max(1, costNs - lostNs);
    } else {
      return Optional.empty();
    }
    String evidence =
        "Transfers took %s times as long as the same ones in the baseline."
            .formatted(Words.factor(factor));
    Stretches always = Stretches.of(subject.job().range());
    return factor < LEAST_FACTOR
        ? Optional.empty()
        : Optional.of(new Slowdown(Basis.BASELINE, always, lostNs, evidence));
  }
}
