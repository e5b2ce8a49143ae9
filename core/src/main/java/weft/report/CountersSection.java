package weft.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weft.counters.CounterSummary;
import weft.counters.Observation;
import weft.counters.Points;
import weft.counters.Series;
import weft.counters.SeriesSummary;
import weft.report.CounterAcrossDevices.Metric;
import weft.run.Dataset;
import weft.topology.SwitchNames;

/** Signals and counters over time, by host and device. */
final class CountersSection implements Section {
  private static final long MAX_SERIES_BYTES = 2_500_000;
  private static final int MAX_COUNTERS = 1000;

  /** A signal may take this many times the room of a raw counter. */
  private static final int SIGNAL_WEIGHT = 8;

  /**
   * Of signals and counters, only those that were not zero throughout.
   *
   * @param passed the names of the signals that passed their thresholds
   */
  record Counters(
      List<Metric> signals,
      List<String> passed,
      List<String> idleSignals,
      List<Metric> counters,
      long omittedCounters,
      boolean simulated) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    Gathering gathering = new Gathering(bins, data.manifests().size() > 1, new SwitchNames(data));
    CounterSummary summary = CounterSummary.of(data, gathering::pointsOf);
    List<Metric> signals = gathering.metrics(true, false);
    List<Metric> counters = gathering.metrics(false, false);
    List<Finding> warnings = summary.warnings().stream().map(Finding::warning).toList();
    if (signals.isEmpty() && counters.isEmpty() && warnings.isEmpty()) {
      return Optional.empty();
    }
    List<Observation> observations = summary.observations();
    List<Finding> findings = new ArrayList<>();
    observations.forEach(observation -> findings.add(Finding.warning(observation.text())));
    findings.addAll(warnings);
    otherRoot(data).ifPresent(findings::add);
    Counters shown =
        new Counters(
            signals,
            observations.stream().map(seen -> seen.worst().series().name()).toList(),
            gathering.metrics(true, true).stream().map(Metric::name).toList(),
            counters.stream().limit(MAX_COUNTERS).toList(),
            Math.max(0, counters.size() - MAX_COUNTERS),
            Simulations.areIn(data));
    return Optional.of(new Content("counters", "Counters", findings, shown));
  }

  /** Emulated counters must not pass for an adapter's. */
  private static Optional<Finding> otherRoot(Dataset data) {
    return data.manifests().stream()
        .flatMap(run -> Stream.ofNullable(run.parameters().get("counter-root")))
        .findFirst()
        .map(
            root ->
                Finding.note(
                    "Counters were read under ",
                    Finding.code(root),
                    ", so they may be emulated or copied."));
  }

  /** Bins each series as it streams by. Past the budget, the largest metric loses a device. */
  private static final class Gathering {
    private record Key(boolean signal, String name) {}

    private final Map<Key, CounterAcrossDevices> metrics = new LinkedHashMap<>();
    private final TimeBins bins;
    private final boolean severalRuns;
    private final SwitchNames switches;
    private long size;

    Gathering(TimeBins bins, boolean severalRuns, SwitchNames switches) {
      this.switches = switches;
      this.bins = bins;
      this.severalRuns = severalRuns;
    }

    Points pointsOf(Series series) {
      CounterAcrossDevices metric =
          metrics.computeIfAbsent(
              new Key(series.signal(), series.name()),
              key -> new CounterAcrossDevices(series, bins));
      String host =
          (severalRuns ? series.device().run() + "/" : "") + switches.of(series.device().host());
      BinMeans means = new BinMeans(bins);
      return new Points() {
        @Override
        public void add(long startNs, long endNs, double value) {
          means.add(startNs, endNs, value);
        }

        @Override
        public void end(SeriesSummary summary) {
          change(metric, () -> metric.add(host, summary, means.means()));
          trim();
        }
      };
    }

    List<Metric> metrics(boolean signals, boolean idle) {
      return metrics.values().stream()
          .filter(each -> each.isKnown() && each.isSignal() == signals && each.isIdle() == idle)
          .map(CounterAcrossDevices::metric)
          .toList();
    }

    private void trim() {
      while (size > MAX_SERIES_BYTES) {
        CounterAcrossDevices largest =
            Collections.max(
                metrics.values(),
                Comparator.comparingLong(m -> m.size() * (m.isSignal() ? 1 : SIGNAL_WEIGHT)));
        change(largest, largest::dropLowest);
      }
    }

    private void change(CounterAcrossDevices metric, Runnable action) {
      size -= metric.size();
      action.run();
      size += metric.size();
    }
  }
}
