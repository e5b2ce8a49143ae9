package weft.counters;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import weft.run.Dataset;
import weft.units.Human;

/**
 * All counters and signals over the whole run.
 *
 * @param rows by run, host and device; within a device the signals, then the counters by name
 */
public record CounterSummary(List<SeriesSummary> rows) {
  private static final int NAMES_SHOWN = 4;

  public static CounterSummary of(Dataset data) {
    return of(data, series -> Points.IGNORED);
  }

  /** Also hands the points on, as {@link CounterSeries#read} does, in the same pass. */
  public static CounterSummary of(Dataset data, Function<Series, Points> receiver) {
    List<SeriesSummary> rows = new ArrayList<>();
    CounterSeries.read(data, series -> keeping(receiver.apply(series), rows));
    return new CounterSummary(List.copyOf(rows));
  }

  /** One for each signal that passed its threshold anywhere. */
  public List<Observation> observations() {
    return Observations.in(rows);
  }

  /** Which totals are too low, because counters were saturated or reset. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    warn(
        warnings,
        SeriesSummary::saturated,
        "saturated, so the true increase is unknown until an administrator clears them");
    warn(
        warnings,
        row -> row.resets() > 0,
        "reset during the run, so totals lack what was counted just before");
    return List.copyOf(warnings);
  }

  private void warn(List<String> warnings, Predicate<SeriesSummary> affected, String what) {
    List<Series> found =
        rows.stream()
            .filter(affected)
            .map(SeriesSummary::series)
            .filter(series -> !series.signal())
            .toList();
    if (found.isEmpty()) {
      return;
    }
    List<String> names =
        found.stream()
            .limit(NAMES_SHOWN)
            .map(s -> s.name() + " of " + s.device().host() + " " + s.device().name())
            .toList();
    int more = found.size() - names.size();
    warnings.add(
        "counters %s: %s%s"
            .formatted(
                what,
                String.join(", ", names),
                more > 0 ? " and " + Human.count(more) + " more" : ""));
  }

  private static Points keeping(Points points, List<SeriesSummary> rows) {
    return new Points() {
      @Override
      public void add(long startNs, long endNs, double value) {
        points.add(startNs, endNs, value);
      }

      @Override
      public void end(SeriesSummary summary) {
        rows.add(summary);
        points.end(summary);
      }
    };
  }
}
