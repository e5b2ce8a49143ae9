package weft.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.run.Dataset;

/**
 * The calls of {@link Ranks} by time bin. Traced calls count where they were, and totals of the
 * others are spread evenly. Regions and calls inside other calls are left out, so that no time
 * counts twice.
 */
final class CallSeries {
  /** As many as there are colours that readers can tell apart. */
  static final int MAX_NAMES = 7;

  /** A subquery for the calls of every process, each with an interval and its amounts. */
  static final String OUTERMOST =
      """
      (SELECT endpoint, name, start_ns, start_ns + duration_ns AS end_ns,
        duration_ns AS time_ns, count AS calls, bytes, file
      FROM calls WHERE api <> 'region' AND parent IS NULL
      UNION ALL
      SELECT c.endpoint, name, start_ns, start_ns + duration_ns, duration_ns, count, bytes, file
      FROM calls c SEMI JOIN (SELECT endpoint, seq FROM calls WHERE api = 'region') r
        ON c.endpoint = r.endpoint AND c.parent = r.seq
      WHERE api <> 'region'
      UNION ALL
      SELECT endpoint, name, start_ns, end_ns, time_ns, calls, bytes, file
      FROM profile WHERE api <> 'region' AND NOT nested AND NOT traced)
      """;

  private static final String COSTLIEST =
      """
      SELECT name FROM profile
      WHERE api <> 'region' AND NOT nested AND time_ns IS NOT NULL
        AND (endpoint IS NULL OR endpoint IN (SELECT id FROM (%s)))
      GROUP BY name ORDER BY sum(time_ns) DESC, name LIMIT %s
      """;

  private final Dataset data;
  private final TimeBins bins;
  private final List<String> names;

  CallSeries(Dataset data, TimeBins bins) {
    this.data = data;
    this.bins = bins;
    names = data.list(String.class, COSTLIEST.formatted(Ranks.QUERY, MAX_NAMES));
  }

  /** Keys of sums by name index this list; the key past its end stands for all other names. */
  List<String> names() {
    return names;
  }

  Map<Integer, double[]> timeNsByName() {
    return spread(nameKey(), "time_ns", names.toArray());
  }

  Map<Integer, double[]> callsByName() {
    return spread(nameKey(), "calls", names.toArray());
  }

  Map<Integer, double[]> timeNsByGroup(int groupSize) {
    return spread("position // " + groupSize, "time_ns");
  }

  /** The time for which the members of each group were running. */
  Map<Integer, double[]> runTimeNsByGroup(int groupSize) {
    return bins.spread(
        data,
        "SELECT position // %s AS key, start_ns, end_ns, end_ns - start_ns AS amount FROM (%s)"
            .formatted(groupSize, Ranks.QUERY));
  }

  private String nameKey() {
    return IntStream.range(0, names.size())
        .mapToObj(index -> "WHEN name = ? THEN " + index)
        .collect(
            Collectors.joining(" ", "CASE WHEN false THEN 0 ", " ELSE " + names.size() + " END"));
  }

  private Map<Integer, double[]> spread(String key, String amount, Object... parameters) {
    return bins.spread(
        data,
        "SELECT %s AS key, c.start_ns, c.end_ns, %s AS amount FROM %s c JOIN (%s) ON endpoint = id"
            .formatted(key, amount, OUTERMOST, Ranks.QUERY),
        parameters);
  }
}
