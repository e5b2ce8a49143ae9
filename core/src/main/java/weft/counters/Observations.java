package weft.counters;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.catalog.Signals;
import weft.catalog.Threshold;
import weft.catalog.Unit;
import weft.units.Human;

/** Puts into words the signals that passed their thresholds. */
final class Observations {
  // A signal that is below its threshold on average counts if it was above for this much of the
  // run.
  private static final double NOTABLE_SHARE = 0.05;

  private Observations() {}

  static List<Observation> in(List<SeriesSummary> rows) {
    Map<String, List<SeriesSummary>> bySignal = new LinkedHashMap<>();
    for (SeriesSummary row : rows) {
      if (row.series().threshold() != null) {
        bySignal.computeIfAbsent(row.series().name(), name -> new ArrayList<>()).add(row);
      }
    }
    List<Observation> observations = new ArrayList<>();
    for (List<SeriesSummary> devices : bySignal.values()) {
      List<SeriesSummary> above = devices.stream().filter(Observations::passed).toList();
      if (!above.isEmpty()) {
        SeriesSummary worst = Collections.max(above, Comparator.comparing(Observations::mean));
        String text = seen(worst) + spread(above.size(), devices.size()) + reading(worst);
        observations.add(new Observation(worst, above.size(), text));
      }
    }
    return List.copyOf(observations);
  }

  private static boolean passed(SeriesSummary row) {
    return mean(row) > threshold(row).value() || row.shareAbove() >= NOTABLE_SHARE;
  }

  private static String seen(SeriesSummary row) {
    Series series = row.series();
    String subject =
        "%s on %s %s: ".formatted(series.meaning(), series.device().host(), series.device().name());
    if (series.kind() == Series.Kind.RATE) {
      return subject
          + Human.count(requireNonNullElse(row.total(), BigDecimal.ZERO).longValue())
          + ".";
    }
    return subject
        + "%s over the run and %s at the peak; above the threshold of %s for %s of the %s."
            .formatted(
                series.readable(mean(row)),
                series.readable(requireNonNullElse(row.peak(), 0.0)),
                series.readable(threshold(row).value()),
                Human.share(row.shareAbove()),
                series.unit() == Unit.CYCLES_PER_PACKET ? "packets" : "time");
  }

  private static String spread(int above, int all) {
    if (all == 1) {
      return " ";
    }
    if (above == all) {
      return " All %s are affected, and this is the worst. ".formatted(Human.count(all, "adapter"));
    }
    return above == 1
        ? " Of %s, only this one is affected. ".formatted(Human.count(all, "adapter"))
        : " It is the worst of %s affected, out of %s. "
            .formatted(Human.count(above, "adapter"), Human.count(all));
  }

  private static String reading(SeriesSummary row) {
    String reading = threshold(row).reading();
    if (row.series().unit() != Unit.CYCLES_PER_PACKET) {
      return reading;
    }
    double loss = Signals.pcieLoss(mean(row), row.series().device().cassiniVersion());
    return reading + " The waits cost about " + Math.round(100 * loss) + "% of PCIe bandwidth.";
  }

  private static double mean(SeriesSummary row) {
    return requireNonNullElse(row.mean(), 0.0);
  }

  private static Threshold threshold(SeriesSummary row) {
    return requireNonNull(row.series().threshold());
  }
}
