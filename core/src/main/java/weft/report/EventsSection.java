package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.faults.Count;
import weft.faults.Counts;
import weft.faults.Events;
import weft.faults.Key;
import weft.run.Dataset;
import weft.table.EventType;
import weft.units.Human;

/** What happened when: the episodes and counts of each type, over time. */
final class EventsSection implements Section {
  /** A stretch is worth a sentence if it has this many times its even share of the episodes. */
  private static final int PEAK_FACTOR = 5;

  private static final int MIN_PEAK = 10;

  private static final String BINNED =
      "SELECT type, least((%s - (%s)) // %s, %s), least(%s, 9e18)::BIGINT FROM %s GROUP BY ALL";

  /** The arrays go by bin. */
  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Type(String type, long[] episodes, long[] counts, long firstMs, long lastMs) {}

  record Types(double mergeSeconds, List<Type> types) {}

  private record Cell(String type, int bin, long amount) {}

  private final Events events;

  EventsSection(Events events) {
    this.events = events;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<Count> counts = Counts.of(events, Key.TYPE);
    if (counts.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Type> types = new LinkedHashMap<>();
    for (Count count : counts) {
      types.put(
          count.type(),
          new Type(
              count.type(),
              new long[bins.count()],
              new long[bins.count()],
              count.firstNs() / 1_000_000,
              count.lastNs() / 1_000_000));
    }
    for (Cell cell : cells(data, bins, "start_ns", "count(*)", events.episodes())) {
      Objects.requireNonNull(types.get(cell.type)).episodes[cell.bin] = cell.amount;
    }
    for (Cell cell : cells(data, bins, "time_ns", "sum(count)", "events")) {
      Objects.requireNonNull(types.get(cell.type)).counts[cell.bin] = cell.amount;
    }
    List<Finding> findings = new ArrayList<>(List.of(overall(counts)));
    counts.stream()
        .filter(count -> !count.type().equals(EventType.OTHER.label()))
        .flatMap(
            count -> peak(Objects.requireNonNull(types.get(count.type())), count, bins).stream())
        .limit(2)
        .forEach(findings::add);
    Types shown = new Types(events.mergeNs() / 1e9, List.copyOf(types.values()));
    return Optional.of(new Content("events", "Events", findings, shown));
  }

  private static List<Cell> cells(
      Dataset data, TimeBins bins, String time, String amount, String rows) {
    return data.list(
        Cell.class,
        BINNED.formatted(time, bins.startNs(), bins.widthNs(), bins.count() - 1, amount, rows));
  }

  /** Of the types, which come worst first. */
  private static Finding overall(List<Count> types) {
    long episodes = types.stream().mapToLong(Count::episodes).sum();
    Count worst = types.get(0);
    if (types.size() == 1) {
      return Finding.note(
          "The events make %s, all of ".formatted(Human.count(episodes, "episode")),
          code(worst.type()),
          ".");
    }
    return Finding.note(
        "The events make %s of %d types. "
            .formatted(Human.count(episodes, "episode"), types.size()),
        code(worst.type()),
        " ranks first, with a count of %s%s in %s."
            .formatted(
                worst.stuck() ? "at least " : "",
                Human.count(worst.count()),
                Human.count(worst.episodes(), "episode")));
  }

  private static Optional<Finding> peak(Type type, Count count, TimeBins bins) {
    int bin =
        IntStream.range(0, bins.count())
            .boxed()
            .max(Comparator.comparingLong(each -> type.episodes[each]))
            .orElseThrow();
    long most = type.episodes[bin];
    if (most < MIN_PEAK
        || most * bins.count() < PEAK_FACTOR * count.episodes()
        || !Calendar.isDate(bins.startNs())) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.note(
            code(type.type),
            " peaked in the %s from %s, with %s of its %s."
                .formatted(
                    Human.duration(bins.widthSeconds()),
                    Calendar.minute(bins.startNs() + bin * bins.widthNs()),
                    Human.count(most),
                    Human.count(count.episodes(), "episode"))));
  }
}
