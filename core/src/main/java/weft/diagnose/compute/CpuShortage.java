package weft.diagnose.compute;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.RankTime;
import weft.table.TimeRange;

/**
 * How long the ranks were runnable but not running, by the scheduler's counters.
 *
 * @param ranks those that have readings
 * @param commonShare the share of its runnable time that even the luckiest rank was queued
 */
record CpuShortage(List<Queued> ranks, double commonShare) {
  /**
   * A rank that is runnable for less of its time hardly needs a CPU, and counts as never queued.
   */
  private static final double LEAST_BUSY_SHARE = 0.1;

  /** The range is of the readings between which the process was queued for 5% of the time. */
  private static final String READINGS =
      """
      WITH steps AS (
        SELECT id, name, time_ns, lag(time_ns) OVER series AS before_ns,
          greatest(0, value - lag(value) OVER series) AS ns
        FROM counters c JOIN endpoints e
          ON c.run = e.run AND c.host = e.host AND c.device = 'pid:' || e.pid
        WHERE name IN ('run_ns', 'run_wait_ns') AND %s
        WINDOW series AS (PARTITION BY id, name ORDER BY time_ns)),
      marked AS (
        SELECT *, name = 'run_wait_ns' AS queued, ns * 20.0 > time_ns - before_ns AS notable
        FROM steps WHERE before_ns IS NOT NULL)
      SELECT id, sum(ns)::DOUBLE, coalesce(sum(ns) FILTER (queued), 0)::DOUBLE,
        min(before_ns) FILTER (queued AND notable), max(time_ns) FILTER (queued AND notable)
      FROM marked GROUP BY id HAVING bool_or(queued) AND NOT bool_and(queued)
      """;

  /** One rank's time with a claim to a CPU, and the part of it in which it had none. */
  record Queued(RankTime time, double runnableNs, double queuedNs, TimeRange range) {
    double share() {
      return runnableNs > 0 ? queuedNs / runnableNs : 0;
    }

    /** A rank that polls for a late partner is runnable too, but loses nothing by standing back. */
    double activeNs() {
      return Math.max(0, runnableNs - time.waitNs() - time.startupNs());
    }

    double harmNs() {
      return share() * activeNs();
    }
  }

  private record Reading(
      int endpoint, double runnableNs, double queuedNs, @Nullable Long from, @Nullable Long to) {}

  static CpuShortage of(Subject subject) {
    return subject.shared(CpuShortage.class, CpuShortage::read);
  }

  /** How much longer a rank was busy than it would have been with the luckiest rank's share. */
  double extraNs(Queued rank) {
    return Math.max(0, rank.share() - commonShare) / (1 - commonShare) * rank.activeNs();
  }

  private static CpuShortage read(Subject subject) {
    Map<Integer, Reading> readings =
        subject.data().list(Reading.class, READINGS.formatted(subject.job().owns("id"))).stream()
            .collect(Collectors.toMap(Reading::endpoint, one -> one));
    List<Queued> ranks = new ArrayList<>();
    for (RankTime time : subject.split().ranks()) {
      Reading one = readings.get(time.rank().endpoint());
      if (one != null) {
        TimeRange range =
            one.from == null || one.to == null
                ? subject.job().range()
                : new TimeRange(one.from, one.to);
        ranks.add(new Queued(time, one.runnableNs, one.queuedNs, range));
      }
    }
    double common =
        ranks.stream()
            .mapToDouble(
                rank -> rank.runnableNs < LEAST_BUSY_SHARE * rank.time.totalNs() ? 0 : rank.share())
            .min()
            .orElse(0);
    return new CpuShortage(List.copyOf(ranks), Math.min(common, 0.99));
  }
}
