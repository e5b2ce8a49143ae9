package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Transfer;
import weft.units.Human;

/**
 * What a fault that lasts the whole run cost its transfers, by the best comparison that there is.
 *
 * @param evidence a sentence that names the comparison
 */
record Shortfall(double lostNs, String evidence) {
  private static final double BEST = 0.1;

  static Optional<Shortfall> of(Subject subject) {
    return againstBaseline(subject)
        .or(
            () ->
                Stream.of(againstPeers(subject), againstLinkRate(subject))
                    .flatMap(Optional::stream)
                    .filter(one -> one.lostNs > 0)
                    .max(Comparator.comparingDouble(Shortfall::lostNs)));
  }

  static Optional<Subject> comparableBaseline(Subject subject) {
    return subject
        .baseline()
        .filter(Transfers::wereRecorded)
        .filter(baseline -> baseline.job().ranks().size() == subject.job().ranks().size());
  }

  /** A baseline that had the same fault shows nothing. */
  private static Optional<Shortfall> againstBaseline(Subject subject) {
    double costNs = subject.split().costNs(Activity.TRANSFER);
    return comparableBaseline(subject)
        .filter(baseline -> Volume.of(subject).isLike(Volume.of(baseline)))
        .map(baseline -> baseline.split().costNs(Activity.TRANSFER))
        .filter(beforeNs -> subject.share(costNs - beforeNs) >= Subject.LEAST_SHARE)
        .map(
            beforeNs ->
                new Shortfall(
                    costNs - beforeNs,
                    "Transfers and the waits for them took %s, against %s in the baseline."
                        .formatted(Words.time(costNs), Words.time(beforeNs))));
  }

  private static Optional<Shortfall> againstPeers(Subject subject) {
    List<Transfer> slow = new ArrayList<>();
    double lostNs = 0;
    for (List<Transfer> same :
        Transfers.by(Transfers.overNetwork(subject), Kind::onAnyPath).values()) {
      List<Transfer> timed = same.stream().filter(Transfer::timed).toList();
      if (timed.isEmpty()) {
        continue;
      }
      double limitNs =
          Slowdown.LEAST_FACTOR * Transfers.quantile(timed, Transfer::durationNs, BEST);
      List<Transfer> fast = timed.stream().filter(one -> one.durationNs() <= limitNs).toList();
      if (fast.size() < timed.size()) {
        timed.stream().filter(one -> one.durationNs() > limitNs).forEach(slow::add);
        // A call that a slow message held passes some of that cost on to its other messages.
        double usualNs = Transfers.quantile(fast, Transfer::blockedNs, 0.5);
        lostNs += same.stream().mapToDouble(one -> one.costNs() - one.weight() * usualNs).sum();
      }
    }
    if (slow.isEmpty()) {
      return Optional.empty();
    }
    String evidence =
        "%s took over %s times as long as the best of their size, above all in %s."
            .formatted(
                Human.count(Math.round(Transfers.count(slow)), "transfer"),
                Words.factor(Slowdown.LEAST_FACTOR),
                Transfers.costliestPlace(slow));
    return Optional.of(new Shortfall(subject.perRank(lostNs), evidence));
  }

  private static Optional<Shortfall> againstLinkRate(Subject subject) {
    OptionalDouble rate = Cabling.of(subject).bytesPerSecond();
    Readings readings = Readings.of(subject);
    double bytes =
        Stream.of(Readings.SENT, Readings.RECEIVED)
            .flatMap(signal -> readings.own(signal).stream())
            .mapToDouble(reading -> reading.curve().total())
            .max()
            .orElse(0);
    if (rate.isEmpty() || bytes == 0) {
      return Optional.empty();
    }
    double costNs = Transfers.bulkCostNs(subject);
    double wireNs = 1e9 * bytes / rate.getAsDouble();
    String evidence =
        "Large transfers and the waits for them took %s, where links of %s need %s."
            .formatted(
                Words.time(costNs), Human.bytesPerSecond(rate.getAsDouble()), Words.time(wireNs));
    return Optional.of(new Shortfall(costNs - wireNs, evidence));
  }
}
