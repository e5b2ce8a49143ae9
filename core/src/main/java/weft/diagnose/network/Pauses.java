package weft.diagnose.network;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Transfer;
import weft.table.TimeRange;

/** Finds congestion by the adapters' pause counters, for runs whose transfers do not show it. */
final class Pauses {
  private Pauses() {}

  static Optional<Slowdown> find(Subject subject) {
    Map<String, Reading> worstByHost = new LinkedHashMap<>();
    for (Reading reading : Readings.of(subject).own(Readings.SENDER_PAUSED)) {
      if (!reading.curve().above(reading.limit()).isEmpty()) {
        worstByHost.merge(
            reading.host(), reading, (a, b) -> a.curve().total() >= b.curve().total() ? a : b);
      }
    }
    if (worstByHost.isEmpty()) {
      return Optional.empty();
    }
    Stretches during =
        Stretches.of(
            worstByHost.values().stream()
                .flatMap(reading -> reading.curve().above(reading.limit()).stream())
                .toList());
    long hosts =
        Math.max(
            Readings.of(subject).own(Readings.SENT).stream().map(Reading::host).distinct().count(),
            worstByHost.size());
    double pausedNs =
        1e9
            * worstByHost.values().stream().mapToDouble(one -> one.curve().total(during)).sum()
            / hosts;
    if (subject.share(pausedNs) < Subject.LEAST_SHARE) {
      return Optional.empty();
    }
    String evidence =
        "%s, the switches kept the mean host from sending for %s."
            .formatted(during.when(subject), Words.time(pausedNs));
    double lostNs = subject.split().traced() ? sufferedNs(subject, worstByHost) : pausedNs;
    return Optional.of(new Slowdown(Slowdown.Basis.PAUSES, during, lostNs, evidence));
  }

  /** Each transfer loses the share of the time for which its sender was paused just then. */
  private static double sufferedNs(Subject subject, Map<String, Reading> pausesByHost) {
    double sumNs = 0;
    for (Transfer one : Transfers.overNetwork(subject)) {
      Reading paused = pausesByHost.get(Transfers.fromHost(one));
      if (paused != null) {
        Stretches then =
            Stretches.of(new TimeRange(one.startNs(), one.startNs() + one.durationNs()));
        sumNs += one.costNs() * Math.min(1, paused.curve().mean(then));
      }
    }
    return subject.perRank(sumNs);
  }
}
