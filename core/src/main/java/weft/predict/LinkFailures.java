package weft.predict;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.learn.Examples;
import weft.learn.Feature;
import weft.learn.ModelFile;
import weft.learn.Split;
import weft.predict.LinkHistory.Link;
import weft.predict.LinkHistory.LinkDay;
import weft.run.Dataset;
import weft.table.EventType;
import weft.units.Human;

/** Will a link fail the next day? There is a row for each link and day, from its first event on. */
public final class LinkFailures {
  public static final String KIND = "links";

  /** What counts as a failure unless the user says otherwise. */
  public static final Set<EventType> FAILURES =
      Collections.unmodifiableSet(
          EnumSet.of(EventType.LINK_DOWN, EventType.LINK_ERROR, EventType.LANE_DEGRADE));

  private static final int MAX_ROWS = 400_000;
  private static final int MIN_DAYS = 3;
  private static final long SEED = 1;

  private LinkFailures() {}

  /** Days are those of UTC. */
  public static Question question(Dataset data, Set<EventType> failing) {
    LinkHistory history = new LinkHistory(data, failing, 0);
    String failure = joined(failing, " or ");
    if (Collections.disjoint(history.types(), failing)) {
      throw new WeftException(
          "the input has no %s event that names a node; 'weft events' lists its types, and --label chooses among them"
              .formatted(failure));
    }
    List<Link> links = history.links();
    int first = links.stream().mapToInt(link -> link.firstDay).min().orElseThrow();
    int[] days = IntStream.range(first, history.lastDay()).filter(history::covers).toArray();
    if (days.length < MIN_DAYS) {
      throw new WeftException(
          "the links' events span %s, too few to learn from one day about the next; give some weeks of logs"
              .formatted(Human.count(days.length + 1L, "day")));
    }
    List<String> warnings = new ArrayList<>();
    List<LinkDay> rows = rows(links, days, warnings);
    Examples examples =
        Examples.of(
                history.features(rows, history.types()),
                row -> rows.get(row).link().failures.sum(rows.get(row).day() + 1, 1) > 0)
            .lookedUpBy(
                List.of(
                    Feature.categories("link", rows, row -> row.link().name),
                    Feature.numbers(
                        "failed_the_day_before",
                        rows,
                        row -> row.link().failures.activeDays(row.day(), 1))));
    return new Question(
        KIND,
        Map.of("failures", joined(failing, ","), "counted", joined(history.types(), ",")),
        "a link logs " + failure + " on the next day",
        "by day, the first 70%% train and the rest test; %s from %s to %s"
            .formatted(
                Human.count(links.size(), "link"),
                LocalDate.ofEpochDay(first),
                LocalDate.ofEpochDay(history.lastDay())),
        examples,
        Split.byTime(row -> rows.get(row).day()).grouped(byDay(rows)),
        warnings);
  }

  /** For the 24 hours after the last event, the highest first. */
  public static List<Risk> risks(ModelFile saved, Dataset data) {
    List<Long> last = data.list(Long.class, "SELECT max(time_ns) FROM events HAVING count(*) > 0");
    // Days end with the last event, since a model that learned from whole days needs a whole one.
    long startNs =
        last.isEmpty()
            ? 0
            : Math.floorMod(last.get(0) + 1, LinkHistory.DAY_NS) - LinkHistory.DAY_NS;
    LinkHistory history = new LinkHistory(data, types(saved, "failures"), startNs);
    List<LinkDay> rows =
        history.links().stream().map(link -> new LinkDay(link, history.lastDay())).toList();
    if (rows.isEmpty()) {
      throw new WeftException(
          "the input has no events of links, which this model needs; give logs or snapshots");
    }
    List<String> ids = rows.stream().map(row -> row.link().name).toList();
    return Risk.of(saved.model(), ids, history.features(rows, types(saved, "counted"))).stream()
        .sorted(Risk.HIGHEST_FIRST)
        .toList();
  }

  /** A fault often hits many links at once, so the rows of a day are no independent evidence. */
  private static Feature.Categories byDay(List<LinkDay> rows) {
    return Feature.categories("day", rows, row -> String.valueOf(row.day()));
  }

  private static List<LinkDay> rows(List<Link> links, int[] days, List<String> warnings) {
    long all = 0;
    for (Link link : links) {
      all += Arrays.stream(days).filter(day -> day >= link.firstDay).count();
    }
    double share = (double) MAX_ROWS / all;
    SplittableRandom random = new SplittableRandom(SEED);
    List<LinkDay> rows = new ArrayList<>();
    for (int day : days) {
      for (Link link : links) {
        if (day >= link.firstDay && random.nextDouble() < share) {
          rows.add(new LinkDay(link, day));
        }
      }
    }
    if (rows.size() < all) {
      warnings.add(
          "took a random %s of the %s pairs of a link and a day"
              .formatted(Human.count(rows.size()), Human.count(all)));
    }
    return rows;
  }

  private static String joined(Set<EventType> types, String separator) {
    return types.stream().sorted().map(EventType::label).collect(Collectors.joining(separator));
  }

  private static Set<EventType> types(ModelFile saved, String option) {
    return Arrays.stream(saved.options().getOrDefault(option, "").split(","))
        .flatMap(name -> EventType.named(name).stream())
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(EventType.class)));
  }
}
