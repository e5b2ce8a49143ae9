package weft.diagnose.compute;

import java.util.List;
import java.util.Set;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Rank;
import weft.diagnose.time.RankTime;
import weft.table.TimeRange;

/**
 * Contention for CPUs where only the hosts' pressure is known. That says that some task waited, but
 * not which, so the ranks' own counters overrule it.
 */
public final class CpuPressure implements Rule {
  /** A host whose cores are all in use, but not shared, shows a few percent. */
  private static final double LEAST_PRESSURE = 0.25;

  private static final String PRESSURES =
      """
      SELECT host, least(1, (max(value) - min(value)) * 1000.0 / (max(time_ns) - min(time_ns))) AS p
      FROM counters
      WHERE device = 'cpu' AND name = 'pressure_some' AND run = ? AND time_ns BETWEEN ? AND ?
      GROUP BY host HAVING max(time_ns) > min(time_ns) AND p >= ? ORDER BY p DESC, host
      """;

  private record Pressure(String host, double share) {}

  @Override
  public List<Finding> examine(Subject subject) {
    if (!CpuShortage.of(subject).ranks().isEmpty()) {
      return List.of();
    }
    List<Rank> all = subject.job().ranks();
    Set<String> own = Set.copyOf(Finding.hosts(all));
    TimeRange range = subject.job().range();
    List<Pressure> pressed =
        subject
            .data()
            .list(
                Pressure.class,
                PRESSURES,
                subject.job().run(),
                range.startNs(),
                range.endNs(),
                LEAST_PRESSURE)
            .stream()
            .filter(one -> all.isEmpty() || own.contains(one.host))
            .toList();
    if (pressed.isEmpty()) {
      return List.of();
    }
    List<String> hosts = pressed.stream().map(Pressure::host).toList();
    Set<String> named = Set.copyOf(hosts);
    List<Rank> ranks =
        all.stream().filter(rank -> rank.host() != null && named.contains(rank.host())).toList();
    double startupNs = subject.split().meanNs(RankTime::startupNs);
    // Of two tasks on one core, each waits half of the time.
    double mostNs = pressed.get(0).share / 2 * (subject.durationNs() - startupNs);
    boolean everywhere = ranks.size() == all.size();
    if (!everywhere && !Set.copyOf(ranks).containsAll(Workloads.of(subject).heavy())) {
      return List.of();
    }
    return List.of(
        new Finding(
            Cause.CPU_CONTENTION,
            everywhere ? mostNs : Math.min(mostNs, subject.split().imbalanceNs()),
            Finding.numbers(ranks),
            hosts,
            range,
            Confidence.LOW,
            "On %s, some task was waiting for a CPU for up to %s of the time. The run has no counters of single processes, so it cannot tell whether that was this job."
                .formatted(Words.hostsOrCount(hosts), Words.percent(pressed.get(0).share)),
            "Check what else runs there. To be sure, record the job with weft record, which reads each rank's wait for a CPU."));
  }
}
