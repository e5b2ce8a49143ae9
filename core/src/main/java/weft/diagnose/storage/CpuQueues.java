package weft.diagnose.storage;

import java.util.HashMap;
import java.util.Map;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Rank;

/**
 * A rank that queues for a CPU takes longer over its file calls too, through no fault of storage.
 */
final class CpuQueues {
  private static final String WAITS =
      """
      SELECT id, (max(value) - min(value))::DOUBLE FROM counters c
      JOIN endpoints e ON c.run = e.run AND c.host = e.host AND c.device = 'pid:' || e.pid
      WHERE name = 'run_wait_ns' AND %s GROUP BY id
      """;

  /** Keeps the stretch finite for a rank that hardly ran. */
  private static final double MOST_QUEUED = 0.9;

  private record Wait(int endpoint, double ns) {}

  private CpuQueues() {}

  /** By how many times the queue lengthened all that each rank did. */
  static Map<Rank, Double> stretches(Subject subject) {
    Map<Integer, Double> waits = new HashMap<>();
    String sql = WAITS.formatted(subject.job().owns("id"));
    subject.data().forEach(Wait.class, wait -> waits.put(wait.endpoint, wait.ns), sql);
    Map<Rank, Double> stretches = new HashMap<>();
    for (Rank rank : subject.job().ranks()) {
      double queued = waits.getOrDefault(rank.endpoint(), 0.0) / Math.max(1, rank.durationNs());
      stretches.put(rank, 1 / (1 - Math.min(MOST_QUEUED, queued)));
    }
    return stretches;
  }
}
