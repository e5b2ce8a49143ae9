package weft.diagnose.network;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import weft.diagnose.rule.Subject;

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
    String evidence =
        "%s, the switches kept the mean host from sending for %s."
            .formatted(Words.when(subject, during), Words.time(pausedNs));
    return Optional.of(new Slowdown(Slowdown.Basis.PAUSES, during, pausedNs, evidence));
  }
}
