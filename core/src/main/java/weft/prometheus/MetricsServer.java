package weft.prometheus;

import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import weft.WeftException;

/** Serves a table of series at {@code /metrics}. */
public final class MetricsServer implements AutoCloseable {
  static final int OWN_SERIES = 4;

  /**
   * How far the table can be trusted.
   *
   * @param behind reading was still going on when the scrape could wait no longer
   */
  public record Health(int unreadableRuns, boolean behind) {}

  private final HTTPServer server;

  /** {@code refresh} brings the table up to date, and is called for each scrape. */
  public MetricsServer(InetSocketAddress address, SeriesTable table, Supplier<Health> refresh) {
    PrometheusRegistry registry = new PrometheusRegistry();
    registry.register((MultiCollector) () -> snapshots(refresh.get(), table));
    try {
      server =
          HTTPServer.builder()
              .inetAddress(address.getAddress())
              .port(address.getPort())
              .registry(registry)
              .buildAndStart();
    } catch (IOException e) {
      throw new WeftException(
          "cannot listen on port %d of %s: %s; choose another with --listen, where port 0 is any free one"
              .formatted(address.getPort(), address.getHostString(), e.getMessage()),
          e);
    }
  }

  public int port() {
    return server.getPort();
  }

  @Override
  public void close() {
    server.close();
  }

  private static MetricSnapshots snapshots(Health health, SeriesTable table) {
    SeriesTable.View view = table.view();
    Map<Metric, Map<Labels, Double>> byMetric = new EnumMap<>(Metric.class);
    view.values()
        .forEach(
            (series, value) ->
                byMetric
                    .computeIfAbsent(series.metric(), metric -> new HashMap<>())
                    .put(Labels.of(series.metric().labels, series.labelValues()), value));
    List<MetricSnapshot> all = new ArrayList<>();
    byMetric.forEach(
        (metric, values) ->
            all.add(
                metric.kind == Metric.Kind.COUNTER
                    ? counter(metric.baseName(), metric.help, values)
                    : gauge(metric.baseName(), metric.help, values)));
    all.add(own("series_limit", "The most series that are served.", table.limit()));
    all.add(
        own("folded_series", "Series that are only part of an (other).", (double) view.folded()));
    all.add(own("unreadable_runs", "Runs whose last reading failed.", health.unreadableRuns()));
    all.add(own("behind", "1 if files were still being read.", health.behind() ? 1 : 0));
    return new MetricSnapshots(all);
  }

  private static MetricSnapshot own(String name, String help, double value) {
    return gauge("weft_monitor_" + name, help, Map.of(Labels.EMPTY, value));
  }

  private static MetricSnapshot counter(String name, String help, Map<Labels, Double> values) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            counter.dataPoint(
                CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
    return counter.build();
  }

  private static MetricSnapshot gauge(String name, String help, Map<Labels, Double> values) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            gauge.dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
    return gauge.build();
  }
}
