package weft.tally;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.hosts.RankSet;
import weft.run.Dataset;

/**
 * The processes of one job that did not finish and were last seen in the same call.
 *
 * @param call null if they were between calls
 * @param others how many of them have no rank
 */
public record Stop(
    String run, @Nullable String job, @Nullable String call, RankSet ranks, long others) {
  private static final String UNFINISHED =
      """
      SELECT run, job, stopped_in, rank FROM endpoints WHERE NOT finished
      ORDER BY run, job, rank, stopped_in
      """;

  private record Unfinished(
      String run, @Nullable String job, @Nullable String call, @Nullable Integer rank) {}

  /** Within a job the smallest group comes first: the odd one out is what the rest waited for. */
  public static List<Stop> of(Dataset data) {
    Map<Unfinished, List<Unfinished>> groups = new LinkedHashMap<>();
    for (Unfinished each : data.list(Unfinished.class, UNFINISHED)) {
      Unfinished key = new Unfinished(each.run(), each.job(), each.call(), null);
      groups.computeIfAbsent(key, none -> new ArrayList<>()).add(each);
    }
    return groups.values().stream()
        .map(Stop::ofGroup)
        .sorted(
            Comparator.comparing(Stop::run)
                .thenComparing(stop -> stop.ranks().size() == 0)
                .thenComparing(Stop::job, Comparator.nullsLast(Comparator.<String>naturalOrder()))
                .thenComparingLong(stop -> stop.ranks().size()))
        .toList();
  }

  private static Stop ofGroup(List<Unfinished> group) {
    List<Integer> ranks = group.stream().map(Unfinished::rank).filter(Objects::nonNull).toList();
    Unfinished any = group.get(0);
    return new Stop(
        any.run(), any.job(), any.call(), RankSet.of(ranks), group.size() - ranks.size());
  }
}
