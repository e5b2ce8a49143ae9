package weft.phases;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.traffic.Vantage;

/** Finds the phases of a data set. Each job, and storage traffic, has phases of its own. */
public final class Phases {
  /** Bounds time and memory: more sends than this are sampled by sender, then summed over time. */
  private static final int MAX_SENDS = 250_000;

  /** Up to this many are first read whole, at 80 bytes each, in case that they can be parsed. */
  private static final int MAX_PARSED_SENDS = 1_500_000;

  private static final String MOSTLY_TOTALS =
      """
      SELECT coalesce(sum(count) FILTER (count > 1) > 0.1 * sum(count), false)
      FROM (SELECT count FROM messages UNION ALL SELECT count FROM collectives)
      """;

  private Phases() {}

  /** In order of first appearance. A phase that comes back is listed once. */
  public static List<Phase> of(Dataset data) {
    return of(data, TimeRange.ALL);
  }

  /** The phases of what was sent within {@code range}. */
  public static List<Phase> of(Dataset data, TimeRange range) {
    return of(data, range, MAX_SENDS, MAX_PARSED_SENDS);
  }

  /** Whether much of the traffic has no time of its own, so that short phases cannot be seen. */
  public static boolean restOnTotals(Dataset data) {
    return data.list(Boolean.class, MOSTLY_TOTALS).get(0);
  }

  static List<Phase> of(Dataset data, TimeRange range, int maxSends, int maxParsedSends) {
    record Found(String job, Recurrence recurrence) {}
    List<Found> found = new ArrayList<>();
    String vantage = Vantage.of(data).orElse(null);
    for (Scope scope : Scope.all(data)) {
      SendReader reader = new SendReader(data, scope, scope.parties(vantage), range, maxSends);
      for (Recurrence each : Recurrence.fold(stretches(reader, maxParsedSends))) {
        found.add(new Found(scope.name(), each));
      }
    }
    found.sort(
        Comparator.comparingLong(each -> each.recurrence().occurrences().get(0).range().startNs()));
    boolean several = found.stream().map(Found::job).distinct().count() > 1;
    List<Phase> phases = new ArrayList<>();
    for (Found each : found) {
      Form form = each.recurrence().form();
      phases.add(
          new Phase(
              phases.size() + 1,
              several || each.job().equals(Scope.STORAGE) ? each.job() : null,
              form.pattern(),
              form.shape(),
              form.detail(),
              List.copyOf(each.recurrence().occurrences())));
    }
    return List.copyOf(phases);
  }

  private static List<Stretch> stretches(SendReader reader, int maxParsedSends) {
    return reader
        .readWhole(maxParsedSends)
        .map(Detector::detectByParsing)
        .filter(parsed -> !parsed.isEmpty())
        .orElseGet(() -> reader.recount(Detector.detect(reader.read())));
  }
}
