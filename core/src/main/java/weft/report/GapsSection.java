package weft.report;

import static weft.report.Finding.code;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import weft.faults.Counts;
import weft.faults.Events;
import weft.faults.Gaps;
import weft.faults.Weibull;
import weft.run.Dataset;
import weft.table.EventType;
import weft.units.Human;

/** The time between episodes, beside its Weibull fit. */
final class GapsSection implements Section {
  private static final int MAX_FINDINGS = 3;

  /** The fit is called rough past this distance, unless chance explains it. */
  private static final double MAX_DISTANCE = 0.1;

  /** Kolmogorov's bound at 5%, for one gap. */
  private static final double DISTANCE_BY_CHANCE = 1.36;

  private static final int MINOR = 2;

  record Fits(List<Gaps> types) {}

  private final Events events;

  GapsSection(Events events) {
    this.events = events;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<Gaps> fitted =
        Gaps.of(events).stream()
            .filter(gaps -> gaps.fit() != null)
            .sorted(Comparator.comparingInt(GapsSection::interest))
            .toList();
    if (fitted.isEmpty()) {
      return Optional.empty();
    }
    List<Finding> findings =
        fitted.stream()
            .filter(gaps -> interest(gaps) < MINOR || gaps.equals(fitted.get(0)))
            .limit(MAX_FINDINGS)
            .map(GapsSection::finding)
            .toList();
    return Optional.of(new Content("gaps", "Time between episodes", findings, new Fits(fitted)));
  }

  /** Link faults first, then congestion. */
  private static int interest(Gaps gaps) {
    EventType type = EventType.named(gaps.type()).orElse(EventType.OTHER);
    if (Counts.LINK_FAULTS.contains(type)) {
      return 0;
    }
    return type == EventType.CONGESTION || type == EventType.THROTTLE ? 1 : MINOR;
  }

  private static Finding finding(Gaps gaps) {
    Weibull fit = Objects.requireNonNull(gaps.fit());
    String manner =
        fit.shapeHigh() < 1
            ? "come in bunches"
            : fit.shapeLow() > 1 ? "come more evenly than chance" : "may well come at random";
    boolean rough =
        fit.distance()
            > Math.max(MAX_DISTANCE, DISTANCE_BY_CHANCE / Math.sqrt((double) gaps.gaps()));
    return Finding.note(
        "Episodes of ",
        code(gaps.type()),
        " %s: %s apart on average, and half of them within %s (Weibull shape %s%s)."
            .formatted(
                manner,
                Human.duration(gaps.meanSeconds()),
                Human.duration(gaps.medianSeconds()),
                Human.number(fit.shape()),
                rough ? ", a rough fit" : ""));
  }
}
