package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.faults.Count;
import weft.faults.Counts;
import weft.faults.Events;
import weft.faults.Flapping;
import weft.faults.Key;
import weft.faults.LostLinks;
import weft.faults.Place;
import weft.run.Dataset;
import weft.table.EventType;
import weft.units.Human;

/** The worst links with both their ends, and those that flap or are gone. */
final class LinksSection implements Section {
  private static final int MAX_ROWS = 100;

  private static final List<String> FAULTS =
      Counts.LINK_FAULTS.stream().map(EventType::label).toList();

  /** What can be said of a link. A fan's fault cannot. */
  private static final List<EventType> TYPES =
      Stream.concat(Counts.LINK_FAULTS.stream(), Stream.of(EventType.DISCARD, EventType.CONGESTION))
          .toList();

  record Link(Place place, Map<String, Long> byType, long episodes, long lastMs, boolean stuck) {}

  record Flap(Place place, long downs, long mostInADay, long lastMs) {}

  record Links(List<String> types, int all, List<Link> worst, List<Flap> flaps, List<Place> lost) {}

  private final Events events;

  LinksSection(Events events) {
    this.events = events;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<Count> links =
        Counts.of(events.only(TYPES), Key.LINK).stream()
            .filter(link -> link.place().node() != null)
            .toList();
    List<Place> lost = LostLinks.in(data);
    if (links.isEmpty() && lost.isEmpty()) {
      return Optional.empty();
    }
    List<Flapping> flaps = Flapping.of(events);
    List<Finding> findings = new ArrayList<>();
    stuck(links).ifPresent(findings::add);
    worst(links).ifPresent(findings::add);
    if (!lost.isEmpty()) {
      findings.add(
          Finding.warning(
              name(lost.get(0)),
              " is in an earlier description of the fabric, and gone from the latest."
                  + more(lost.size(), "So is", "So are")));
    }
    if (!flaps.isEmpty()) {
      findings.add(flapping(flaps));
    } else {
      fallen(links).ifPresent(findings::add);
    }
    waiting(links).ifPresent(findings::add);
    Links shown =
        new Links(
            TYPES.stream().map(EventType::label).toList(),
            links.size(),
            links.stream().limit(MAX_ROWS).map(LinksSection::row).toList(),
            flaps.stream()
                .limit(MAX_ROWS)
                .map(f -> new Flap(f.place(), f.downs(), f.mostInADay(), f.lastNs() / 1_000_000))
                .toList(),
            lost.stream().limit(MAX_ROWS).toList());
    return Optional.of(new Content("links", "Worst links", findings, shown));
  }

  private static Link row(Count link) {
    return new Link(
        link.place(), link.byType(), link.episodes(), link.lastNs() / 1_000_000, link.stuck());
  }

  private static Optional<Finding> stuck(List<Count> links) {
    List<Count> stuck = links.stream().filter(Count::stuckOnFaults).toList();
    return stuck.stream()
        .findFirst()
        .map(
            link ->
                Finding.warning(
                    "an error counter of ",
                    name(link.place()),
                    " is stuck at its maximum, and hides any further errors until it is cleared."
                        + more(stuck.size(), "The same holds for", "The same holds for")));
  }

  private static Optional<Finding> worst(List<Count> links) {
    List<Count> faulty = links.stream().filter(link -> link.linkFaults() > 0).toList();
    double all = faulty.stream().mapToDouble(Count::linkFaults).sum();
    return faulty.stream()
        .reduce((a, b) -> b.linkFaults() > a.linkFaults() ? b : a)
        .map(
            link ->
                Finding.note(
                    name(link.place()),
                    (faulty.size() == 1
                            ? " has all the link faults: "
                            : " has the most link faults of the %s places with any, %s of all: "
                                .formatted(
                                    Human.count(faulty.size()),
                                    share((double) link.linkFaults() / all)))
                        + faults(link)
                        + (link.stuckOnFaults() ? ", at least." : ".")
                        + (link.place().port() == null ? " The log names no port." : "")));
  }

  private static String share(double fraction) {
    return fraction > 0.999 ? "over 99.9%" : Human.share(fraction);
  }

  private static String faults(Count link) {
    return link.byType().entrySet().stream()
        .filter(part -> FAULTS.contains(part.getKey()))
        .map(part -> Human.count(part.getValue()) + " " + part.getKey())
        .collect(Collectors.joining(", "));
  }

  private static Finding flapping(List<Flapping> flaps) {
    Flapping worst = flaps.get(0);
    return Finding.warning(
        name(worst.place()),
        " flaps: it went down %s times%s within a day.%s"
            .formatted(
                Human.count(worst.downs()),
                worst.downs() > worst.mostInADay()
                    ? ", %s of them".formatted(Human.count(worst.mostInADay()))
                    : "",
                flaps.size() == 1
                    ? ""
                    : " In all, %s links flap.".formatted(Human.count(flaps.size()))));
  }

  private static Optional<Finding> fallen(List<Count> links) {
    return most(links, EventType.LINK_DOWN)
        .map(link -> Finding.warning(name(link.place()), " went down most often."));
  }

  private static Optional<Finding> waiting(List<Count> links) {
    return most(links, EventType.CONGESTION)
        .map(
            link ->
                Finding.note(
                    name(link.place()),
                    " counts the most congestion. That comes from traffic, and is no fault of the"
                        + " link."));
  }

  private static Optional<Count> most(List<Count> links, EventType type) {
    return links.stream()
        .filter(link -> count(link, type) > 0)
        .reduce((a, b) -> count(b, type) > count(a, type) ? b : a);
  }

  private static long count(Count link, EventType type) {
    return link.byType().getOrDefault(type.label(), 0L);
  }

  private static Finding.Part name(Place place) {
    return code(String.valueOf(place.link()));
  }

  private static String more(int links, String one, String several) {
    return links == 1
        ? ""
        : " %s %s.".formatted(links == 2 ? one : several, Human.count(links - 1, "more link"));
  }
}
