package weft.report;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import weft.counters.CounterSummary;
import weft.counters.SeriesSummary;
import weft.units.Human;

/** Warns of hosts on which tasks queued for a core, since that distorts every time on the page. */
final class CpuPressure {
  private static final String SIGNAL = "cpu_pressure_share";
  private static final double HIGH_SHARE = 0.25;

  private CpuPressure() {}

  static Optional<Finding> finding(CounterSummary counters) {
    List<SeriesSummary> hosts =
        counters.rows().stream().filter(row -> row.series().name().equals(SIGNAL)).toList();
    List<SeriesSummary> high = hosts.stream().filter(host -> share(host) > HIGH_SHARE).toList();
    String others =
        high.size() > 1
            ? ", the worst of %s above %.0f%%"
                .formatted(Human.count(high.size(), "host"), 100 * HIGH_SHARE)
            : "";
    return high.stream()
        .max(Comparator.comparingDouble(CpuPressure::share))
        .map(
            worst ->
                Finding.warning(
                    "some task was waiting for a CPU for %s of the run on %s%s."
                        .formatted(
                            Human.share(share(worst)), worst.series().device().host(), others),
                    " The job probably competed for cores. A rank without a core keeps the others"
                        + " waiting, which inflates the time in MPI."));
  }

  private static double share(SeriesSummary host) {
    return Objects.requireNonNullElse(host.mean(), 0.0);
  }
}
