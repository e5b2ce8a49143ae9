package weft.diagnose.network;

import java.util.Objects;
import weft.counters.Series;
import weft.counters.SeriesSummary;

/** One of the catalog's signals on one device, while the job ran. */
record Reading(Series series, Curve curve, SeriesSummary summary) {
  String host() {
    return series.device().host();
  }

  String device() {
    return series.device().name();
  }

  /** As in "n12 cxi0". */
  String where() {
    // A simulated host's port is named after it.
    return device().startsWith(host() + ":") ? device() : host() + " " + device();
  }

  /** Over all that was read. For a ratio, that of the totals. */
  double mean() {
    return Objects.requireNonNullElse(summary.mean(), 0.0);
  }

  /** The catalog's threshold, for a signal that has one. */
  double limit() {
    return Objects.requireNonNull(series.threshold()).value();
  }
}
