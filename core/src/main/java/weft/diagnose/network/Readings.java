package weft.diagnose.network;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import weft.catalog.Unit;
import weft.counters.CounterSeries;
import weft.counters.Points;
import weft.counters.Series;
import weft.counters.SeriesSummary;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;

/** The signals of all devices while the job ran, read once for all rules. */
final class Readings {
  static final String SENT = "tx_throughput";
  static final String RECEIVED = "rx_throughput";
  static final String SENDER_PAUSED = "tx_pause_share";
  static final String RECEIVER_PAUSED = "rx_pause_share";
  static final String TRANSMIT_WAIT = "transmit_wait";

  private static final String LOOPBACK = "lo";

  private record Key(String host, String device, String signal) {}

  private final Job job;
  private final Set<String> jobHosts;
  // By signal. Those of a traffic class go without its number.
  private final Map<String, Map<Key, Reading>> signals = new HashMap<>();

  private Readings(Subject subject) {
    job = subject.job();
    jobHosts = Set.copyOf(Finding.hosts(job.ranks()));
    CounterSeries.readAround(subject.data(), job.run(), job.range(), this::receive);
  }

  static Readings of(Subject subject) {
    return subject.shared(Readings.class, Readings::new);
  }

  /** On any host or switch. */
  List<Reading> anywhere(String signal) {
    return List.copyOf(signals.getOrDefault(signal, Map.of()).values());
  }

  /** On the job's hosts. Where the run names none, on all. */
  List<Reading> own(String signal) {
    return anywhere(signal).stream()
        .filter(reading -> jobHosts.isEmpty() || jobHosts.contains(reading.host()))
        .toList();
  }

  Map<String, List<Reading>> byHost(String signal) {
    return anywhere(signal).stream().collect(Collectors.groupingBy(Reading::host));
  }

  /** The job's device on which a signal was highest, unless it stayed at zero. */
  Optional<Reading> highest(String signal, Stretches during) {
    return own(signal).stream()
        .filter(reading -> reading.curve().mean(during) > 0)
        .max(Comparator.comparingDouble(reading -> reading.curve().mean(during)));
  }

  private Points receive(Series series) {
    if (!series.signal() || series.device().name().equals(LOOPBACK)) {
      return Points.IGNORED;
    }
    Curve curve = new Curve(job.range());
    return new Points() {
      @Override
      public void add(long startNs, long endNs, double value) {
        curve.add(startNs, endNs, value);
      }

      @Override
      public void end(SeriesSummary summary) {
        if (!summary.idle() || series.unit() == Unit.BYTES) {
          keep(new Reading(series, curve, summary));
        }
      }
    };
  }

  /** Two runs that sampled one device at the same time must not count twice. */
  private void keep(Reading reading) {
    String name = reading.series().name();
    boolean ownRun = reading.series().device().run().equals(job.run());
    signals
        .computeIfAbsent(name.replaceFirst("_\\d$", ""), signal -> new LinkedHashMap<>())
        .merge(
            new Key(reading.host(), reading.device(), name),
            reading,
            (earlier, later) -> ownRun ? later : earlier);
  }
}
