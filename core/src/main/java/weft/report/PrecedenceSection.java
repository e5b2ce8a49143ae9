package weft.report;

import static weft.report.Finding.code;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import weft.faults.Events;
import weft.faults.Precedence;
import weft.run.Dataset;
import weft.table.EventType;
import weft.units.Human;

/** Which types of events precede which. */
final class PrecedenceSection implements Section {
  private static final int MAX_FINDINGS = 3;
  private static final double WINDOW_SECONDS = Precedence.DEFAULT_WINDOW_NS / 1e9;

  /** With fewer, no pair could be told from chance. */
  private static final int MIN_EPISODES = 5;

  private static final Set<String> NO_NEWS =
      Set.of(EventType.LINK_UP.label(), EventType.NODE_UP.label(), EventType.OTHER.label());

  record Pair(Precedence counts, boolean beyondChance) {}

  record Pairs(double windowSeconds, List<Pair> pairs) {}

  private final Events events;

  PrecedenceSection(Events events) {
    this.events = events;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<Precedence> all =
        Precedence.of(events, Precedence.DEFAULT_WINDOW_NS).stream()
            .filter(pair -> pair.episodes() >= MIN_EPISODES)
            .toList();
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Pair> pairs = all.stream().map(pair -> new Pair(pair, pair.beyondChance())).toList();
    return Optional.of(
        new Content(
            "precedence", "What precedes what", findings(all), new Pairs(WINDOW_SECONDS, pairs)));
  }

  /** Two types get one sentence, for their strongest pair. That a link comes back gets none. */
  private static List<Finding> findings(List<Precedence> pairs) {
    Set<Set<String>> told = new HashSet<>();
    List<Finding> findings =
        pairs.stream()
            .filter(Precedence::beyondChance)
            .filter(pair -> !NO_NEWS.contains(pair.first()) && !NO_NEWS.contains(pair.then()))
            .filter(pair -> told.add(Set.of(pair.first(), pair.then())))
            .limit(MAX_FINDINGS)
            .map(pair -> finding(pair, pairs))
            .toList();
    return findings.isEmpty()
        ? List.of(
            Finding.note(
                "No type of fault or congestion follows another within %s clearly more often than by chance."
                    .formatted(Human.duration(WINDOW_SECONDS))))
        : findings;
  }

  private static Finding finding(Precedence pair, List<Precedence> all) {
    boolean bothWays =
        all.stream()
            .filter(other -> other.beyondChance() && other.sameNode() == pair.sameNode())
            .anyMatch(
                other -> other.first().equals(pair.then()) && other.then().equals(pair.first()));
    return Finding.note(
        code(pair.first()),
        " precedes ",
        code(pair.then()),
        " %s, within %s, in %s of its %s; chance would give %s.%s"
            .formatted(
                pair.sameNode() ? "on the same node" : "somewhere in the fabric",
                Human.duration(WINDOW_SECONDS),
                Human.count(pair.followed()),
                Human.count(pair.episodes(), "episode"),
                pair.expected() < 0.5 ? "none" : Human.count(Math.round(pair.expected())),
                bothWays ? " The reverse order is beyond chance too." : ""));
  }
}
