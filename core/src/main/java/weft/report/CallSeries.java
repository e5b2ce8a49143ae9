package weft.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.run.Dataset;
import weft.tally.OutermostCalls;

/**
 * The calls of {@link Ranks} by time bin. Traced calls count where they were, and totals of the
 * others are spread evenly, as sums over ranks are among the ranks. Regions and calls inside other
 * calls are left out, so that no time counts twice.
 */
final class CallSeries {
  /** As many as there are colours that readers can tell apart. */
  private static final int MAX_NAMES = 7;

  private static final String COSTLIEST =
      """
      SELECT name FROM profile
      WHERE api <> 'region' AND NOT nested AND time_ns >= 0
        AND (endpoint IS NULL OR endpoint IN (SELECT id FROM (%s)))
      GROUP BY name ORDER BY sum(time_ns) DESC, name LIMIT %s
      """;

  // Each group takes as much of a sum over ranks as it has of the source's ranks.
  private static final String BY_GROUP_AND_NAME =
      """
      WITH members AS (SELECT id, run, source_id, position // %s AS grp FROM (%s)),
      weights AS (
        SELECT run, source_id, grp,
          count(*) / sum(count(*)) OVER (PARTITION BY run, source_id) AS weight
        FROM members GROUP BY run, source_id, grp)
      SELECT grp * %s + CASE %s END AS key, start_ns, end_ns, time_ns, calls
      FROM (
        SELECT grp, name, start_ns, end_ns, time_ns, calls FROM %s JOIN members ON endpoint = id
        UNION ALL
        SELECT grp, name, start_ns, end_ns, time_ns * weight, calls * weight
        FROM profile JOIN weights USING (run, source_id)
        WHERE endpoint IS NULL AND api <> 'region' AND NOT nested AND NOT traced)
      WHERE time_ns >= 0
      """;

  private static final String RUN_TIMES =
      "SELECT position // %s AS key, start_ns, end_ns, end_ns - start_ns AS run_ns FROM (%s)";

  private static final int KEYS_PER_GROUP = MAX_NAMES + 1;
  private static final int TIME_NS = 0;
  private static final int CALLS = 1;

  private final List<String> names;
  private final Map<Integer, double[][]> sums;
  private final Map<Integer, double[][]> runTimes;

  /** Reads the calls once, for ranks in groups of {@code groupSize}. */
  CallSeries(Dataset data, TimeBins bins, int groupSize) {
    names = data.list(String.class, COSTLIEST.formatted(Ranks.QUERY, MAX_NAMES));
    String nameIndex =
        IntStream.range(0, names.size())
            .mapToObj(index -> "WHEN name = ? THEN " + index)
            .collect(Collectors.joining(" ", "", " WHEN true THEN " + names.size()));
    String calls =
        BY_GROUP_AND_NAME.formatted(
            groupSize, Ranks.QUERY, KEYS_PER_GROUP, nameIndex, OutermostCalls.SQL);
    sums = bins.spread(data, List.of("time_ns", "calls"), calls, names.toArray());
    runTimes = bins.spread(data, List.of("run_ns"), RUN_TIMES.formatted(groupSize, Ranks.QUERY));
  }

  /** Keys of sums by name index this list; the key past its end stands for all other names. */
  List<String> names() {
    return names;
  }

  Map<Integer, double[]> timeNsByName() {
    return merged(sums, TIME_NS, key -> key % KEYS_PER_GROUP);
  }

  Map<Integer, double[]> callsByName() {
    return merged(sums, CALLS, key -> key % KEYS_PER_GROUP);
  }

  Map<Integer, double[]> timeNsByGroup() {
    return merged(sums, TIME_NS, key -> key / KEYS_PER_GROUP);
  }

  /** The time for which the members of each group were running. */
  Map<Integer, double[]> runTimeNsByGroup() {
    return merged(runTimes, 0, key -> key);
  }

  private static Map<Integer, double[]> merged(
      Map<Integer, double[][]> byKey, int amount, IntUnaryOperator newKey) {
    Map<Integer, double[]> merged = new TreeMap<>();
    byKey.forEach(
        (key, amounts) -> merged.merge(newKey.applyAsInt(key), amounts[amount], CallSeries::plus));
    return merged;
  }

  private static double[] plus(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(bin -> a[bin] + b[bin]).toArray();
  }
}
