package weft.diagnose.limits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.catalog.UnseenLibrary;
import weft.counters.CounterSeries;
import weft.counters.Points;
import weft.counters.Series;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.run.Dataset;
import weft.table.TimeRange;
import weft.units.Human;

/** Traffic that the recorder cannot see: that of NCCL and RCCL, and whatever the adapters show. */
public final class UnseenTraffic implements Rule {
  /** Headers, resends and the algorithms of collectives add less than this factor. */
  private static final double LEAST_RATIO = 3;

  /** For each host. Launchers, daemons and monitoring move less. */
  private static final double LEAST_BYTES = 16e6;

  private static final double LEAST_BYTES_PER_NS = 1e-3;

  /** All that the runs of that time can have put on the wire, with their files. */
  private static final String RECORDED =
      """
      WITH sizes AS (SELECT id AS comm, count(*) AS members FROM communicators GROUP BY id)
      SELECT coalesce(sum(bytes), 0)::DOUBLE FROM (
        SELECT run, bytes FROM messages
        UNION ALL SELECT run, bytes::DOUBLE * CASE WHEN pattern = 'to-root' THEN 1 ELSE members END
          FROM collectives JOIN sizes USING (comm)
        UNION ALL SELECT run, bytes FROM profile WHERE api NOT IN ('mpi', 'region') AND NOT nested)
      WHERE run = ? OR run IN (SELECT run FROM endpoints WHERE end_ns > ? AND start_ns < ? AND %s)
      """;

  @Override
  public List<Finding> examine(Subject subject) {
    Dataset data = subject.data();
    data.members().stream()
        .filter(member -> member.name().equals(subject.job().run()))
        .flatMap(member -> member.manifest().warnings().stream())
        .flatMap(warning -> UnseenLibrary.in(warning).stream())
        .distinct()
        .forEach(
            library ->
                subject.cannotJudge(
                    "%1$s was loaded, and its traffic went unseen: time spent in it counts as compute. Profile %1$s with its own tools."
                        .formatted(library)));
    Set<String> hosts = Set.copyOf(Finding.hosts(subject.job().ranks()));
    if (hosts.isEmpty()) {
      return List.of();
    }
    double moved = moved(subject, hosts);
    double floor = hosts.size() * Math.max(LEAST_BYTES, LEAST_BYTES_PER_NS * subject.durationNs());
    if (moved > floor) {
      TimeRange range = subject.job().range();
      double recorded =
          data.list(
                  Double.class,
                  RECORDED.formatted(subject.sameWorld("run")),
                  subject.job().run(),
                  range.startNs(),
                  range.endNs())
              .get(0);
      if (moved > floor + LEAST_RATIO * recorded) {
        subject.cannotJudge(
            "The hosts' adapters moved %s, but only %s were recorded, so most traffic went unseen. It is another program's, or that of a library such as NCCL."
                .formatted(Human.bytes(moved), Human.bytes(recorded)));
      }
    }
    return List.of();
  }

  /** What the job's hosts sent or received while it ran, whichever is more. */
  private static double moved(Subject subject, Set<String> hosts) {
    TimeRange range = subject.job().range();
    Map<String, Double> bytes = new HashMap<>();
    CounterSeries.readAround(
        subject.data(),
        subject.job().run(),
        range,
        series ->
            !isThroughput(series)
                    || !hosts.contains(series.device().host())
                    || !series.device().run().equals(subject.job().run())
                ? Points.IGNORED
                : (startNs, endNs, perSecond) -> {
                  long ns = Math.min(endNs, range.endNs()) - Math.max(startNs, range.startNs());
                  bytes.merge(series.name(), perSecond * Math.max(0, ns) / 1e9, Double::sum);
                });
    return bytes.values().stream().mapToDouble(sum -> sum).max().orElse(0);
  }

  private static boolean isThroughput(Series series) {
    return series.name().matches("[tr]x_throughput") && !series.device().name().equals("lo");
  }
}
