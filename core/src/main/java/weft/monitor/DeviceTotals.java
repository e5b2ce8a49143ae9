package weft.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.catalog.Signal;
import weft.catalog.Signals;
import weft.prometheus.Metric;
import weft.prometheus.Sample;

/**
 * The counters of one device since the job began, by name and in their units.
 *
 * @param amounts each counter's increase, and each gauge's level
 * @param rates recent increases per second; empty once the job has ended
 */
record DeviceTotals(
    String host, String device, Map<String, Double> amounts, Map<String, Double> rates) {

  /** The catalogue's signals, which have one name on all kinds of adapter. */
  List<Sample> samples() {
    List<Sample> samples = new ArrayList<>();
    for (Signal signal : Signals.of(amounts.keySet())) {
      String name = signal.name();
      String direction = name.startsWith("tx_") ? "transmit" : "receive";
      double total = sum(signal, amounts);
      switch (name.replaceFirst("^[rt]x_", "").replaceFirst("_\\d$", "")) {
        case "throughput" -> {
          samples.add(Metric.ADAPTER_BYTES.of(total, host, device, direction));
          if (signal.counters().stream().anyMatch(rates::containsKey)) {
            samples.add(
                Metric.ADAPTER_BYTES_PER_SECOND.of(sum(signal, rates), host, device, direction));
          }
        }
        case "pause_share" -> {
          double hz =
              Signals.clockHz(amounts.getOrDefault(Signals.CASSINI_VERSION, 1.0).longValue());
          String trafficClass = name.substring(name.length() - 1);
          samples.add(
              Metric.ADAPTER_PAUSED_SECONDS.of(total / hz, host, device, direction, trafficClass));
        }
        case "retries",
            "timeouts",
            "link_errors",
            "link_replays",
            "incast_refusals",
            "congestion_notices" ->
            samples.add(Metric.ADAPTER_EVENTS.of(total, host, device, name));
        case "lustre_read_throughput" ->
            samples.add(Metric.LUSTRE_BYTES.of(total, host, device, "read"));
        case "lustre_write_throughput" ->
            samples.add(Metric.LUSTRE_BYTES.of(total, host, device, "write"));
        default -> {}
      }
    }
    return samples;
  }

  private static double sum(Signal signal, Map<String, Double> values) {
    return signal.counters().stream().mapToDouble(name -> values.getOrDefault(name, 0.0)).sum();
  }
}
