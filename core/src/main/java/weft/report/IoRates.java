package weft.report;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.run.Dataset;
import weft.table.Direction;
import weft.table.Table;
import weft.tally.OutermostCalls;

/**
 * The bytes read and written over time. A source's heat map takes the place of its totals, which
 * say only when the first and the last call were.
 *
 * @param ranks from heat maps alone
 * @param hasTotals some bytes are spread evenly over the stretch of a total
 */
record IoRates(List<Rate> lines, List<CallsSection.Group> ranks, int groupSize, boolean hasTotals) {
  private static final int MAX_GROUPS = 128;
  private static final int READ = 0;

  /** What MPI-IO moves shows again under POSIX, unless that layer has no heat map. */
  private static final String HEAT =
      """
      (FROM io_bins QUALIFY api <> 'mpiio'
        OR NOT bool_or(api = 'posix') OVER (PARTITION BY run, source_id))
      """;

  private static final String BYTES =
      """
      SELECT CASE WHEN %1$s THEN 0 ELSE 1 END AS key, start_ns, end_ns, bytes
      FROM %3$s ANTI JOIN (SELECT DISTINCT run, source_id FROM io_bins) USING (run, source_id)
      WHERE file IS NOT NULL AND bytes > 0 AND (%1$s OR %2$s)
      UNION ALL SELECT 0, start_ns, end_ns, bytes_read FROM %4$s WHERE bytes_read > 0
      UNION ALL SELECT 1, start_ns, end_ns, bytes_written FROM %4$s WHERE bytes_written > 0
      """
          .formatted(Direction.READ.sql(), Direction.WRITE.sql(), OutermostCalls.SQL, HEAT);

  private static final String BY_GROUP =
      """
      SELECT position // %s AS key, h.start_ns, h.end_ns, bytes_read::DOUBLE + bytes_written AS bytes
      FROM %s h JOIN (%s) ON endpoint = id
      """;

  private static final String HAS_TOTALS =
      """
      SELECT EXISTS (FROM profile ANTI JOIN io_bins USING (run, source_id)
        WHERE file IS NOT NULL AND bytes > 0 AND NOT traced AND NOT nested)
      """;

  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Rate(String label, double[] bytesPerSecond) {}

  static IoRates of(Dataset data, TimeBins bins) {
    List<Rate> lines =
        bins.spread(data, List.of("bytes"), BYTES).entrySet().stream()
            .map(
                e ->
                    new Rate(
                        e.getKey() == READ ? "read" : "written", bins.perSecond(e.getValue()[0])))
            .toList();
    boolean hasTotals = data.list(Boolean.class, HAS_TOTALS).get(0);
    if (data.count(Table.IO_BINS) == 0) {
      return new IoRates(lines, List.of(), 1, hasTotals);
    }
    Ranks ranks = Ranks.of(data);
    int size = ranks.groupSize(MAX_GROUPS);
    return new IoRates(lines, byGroup(data, bins, ranks, size), size, hasTotals);
  }

  private static List<CallsSection.Group> byGroup(
      Dataset data, TimeBins bins, Ranks ranks, int size) {
    Map<Integer, double[][]> bytes =
        bins.spread(data, List.of("bytes"), BY_GROUP.formatted(size, HEAT, Ranks.QUERY));
    double[][] none = new double[1][bins.count()];
    List<Ranks.Group> groups = ranks.groups(size);
    return IntStream.range(0, groups.size())
        .mapToObj(
            key ->
                new CallsSection.Group(
                    groups.get(key).tick(),
                    groups.get(key).label(),
                    bins.perSecond(bytes.getOrDefault(key, none)[0])))
        .toList();
  }
}
