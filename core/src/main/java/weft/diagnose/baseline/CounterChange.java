package weft.diagnose.baseline;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.catalog.Signals;
import weft.counters.CounterSummary;
import weft.counters.Series;
import weft.counters.SeriesSummary;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;

/**
 * A signal that was markedly higher than in the baseline, on the device where it rose most. Amounts
 * are compared as totals, since a slower run has lower rates of everything.
 *
 * @param before on that device or, if the baseline lacks it, on its highest
 * @param extraNs for a signal that is a share of time, how much more time that was. It overlaps
 *     with the time in calls, and with that of other signals
 */
public record CounterChange(Series series, double before, double after, @Nullable Double extraNs) {
  private static final double HIGHER = 1.5;

  private record Reading(Series series, double value) {
    List<String> place() {
      return List.of(series.device().host(), series.device().name());
    }
  }

  /** Those that stand for the most time first, then by how many times they grew. */
  static List<CounterChange> between(
      Subject before, CounterSummary was, Subject after, CounterSummary is) {
    Map<String, List<Reading>> earlier = signals(before, was);
    List<CounterChange> changes = new ArrayList<>();
    signals(after, is)
        .forEach(
            (name, now) ->
                greatestRise(earlier.getOrDefault(name, List.of()), now, before, after)
                    .ifPresent(changes::add));
    changes.sort(
        Comparator.comparingDouble((CounterChange c) -> c.extraNs == null ? 0 : -c.extraNs)
            .thenComparingDouble(change -> change.before / change.after));
    return List.copyOf(changes);
  }

  private static Optional<CounterChange> greatestRise(
      List<Reading> then, List<Reading> now, Subject before, Subject after) {
    if (then.isEmpty()) {
      return Optional.empty();
    }
    Map<List<String>, Double> byPlace = new HashMap<>();
    then.forEach(reading -> byPlace.put(reading.place(), reading.value));
    double highest = then.stream().mapToDouble(Reading::value).max().orElseThrow();
    return now.stream()
        .map(
            reading -> {
              double was = byPlace.getOrDefault(reading.place(), highest);
              double extraNs = reading.value * after.durationNs() - was * before.durationNs();
              boolean timed = Signals.isShareOfTime(reading.series.name());
              return new CounterChange(reading.series, was, reading.value, timed ? extraNs : null);
            })
        .filter(change -> change.after >= HIGHER * change.before)
        .filter(change -> change.after - change.before >= leastRise(change.series))
        .max(Comparator.comparingDouble(change -> change.after - change.before));
  }

  /** What a quiet host varies by. One link error or timeout is worth seeing. */
  private static double leastRise(Series series) {
    return switch (series.unit()) {
      case FRACTION -> 0.02;
      case BYTES -> 1 << 20;
      case SECONDS -> 1e-4;
      case CYCLES_PER_PACKET -> 0.5;
      default -> series.threshold() != null ? 1 : 10;
    };
  }

  /** By name, on the job's hosts. */
  private static Map<String, List<Reading>> signals(Subject subject, CounterSummary counters) {
    Set<String> hosts = Set.copyOf(Finding.hosts(subject.job().ranks()));
    Map<String, List<Reading>> signals = new TreeMap<>();
    for (SeriesSummary row : counters.rows()) {
      Series series = row.series();
      Double value = value(row);
      if (value != null
          && series.signal()
          && series.device().run().equals(subject.job().run())
          && (hosts.isEmpty() || hosts.contains(series.device().host()))) {
        signals
            .computeIfAbsent(series.name(), n -> new ArrayList<>())
            .add(new Reading(series, value));
      }
    }
    return signals;
  }

  private static @Nullable Double value(SeriesSummary row) {
    BigDecimal total = row.total();
    return row.series().kind() != Series.Kind.RATE
        ? row.mean()
        : total == null ? null : Double.valueOf(total.doubleValue());
  }
}
