package weft.diagnose.storage;

import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.diagnose.time.Rank;

/** Whether a rank's file data is that of the others, going by what it is sent or sends. */
final class Funnel {
  private static final String BYTES =
      """
      WITH moved AS (
        SELECT %1$s AS endpoint, bytes FROM messages WHERE kind <> 'storage' AND %2$s
        UNION ALL %3$s),
      sums AS (
        SELECT id, coalesce(sum(bytes), 0) AS bytes FROM endpoints LEFT JOIN moved ON id = endpoint
        WHERE %4$s GROUP BY id)
      SELECT coalesce(sum(bytes) FILTER (id = ?) - median(bytes) FILTER (id <> ?), 0)::DOUBLE FROM sums
      """;

  private static final String GATHERED =
      """
      SELECT m.endpoint, bytes FROM collectives c
      JOIN communicators m ON m.id = c.comm AND m.position = c.root WHERE pattern = 'to-root'
      """;

  private static final String SPREAD =
      """
      SELECT endpoint, bytes * (members - 1) FROM collectives
      JOIN (SELECT id, count(*) AS members FROM communicators GROUP BY id) ON id = comm
      WHERE pattern = 'to-others'
      """;

  private Funnel() {}

  /** How much more than the median rank it received, or else sent. */
  static double bytes(Subject subject, Rank rank, boolean received) {
    Job job = subject.job();
    String end = received ? "dst" : "src";
    String sql = BYTES.formatted(end, job.owns(end), received ? GATHERED : SPREAD, job.owns("id"));
    return subject.data().list(Double.class, sql, rank.endpoint(), rank.endpoint()).get(0);
  }
}
