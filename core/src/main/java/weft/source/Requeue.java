package weft.source;

import java.time.Duration;
import java.util.List;

/**
 * When a later record with a job's id is still of that job, within one file and between files. A
 * requeued job gets a new submit time.
 */
public final class Requeue {
  /** How long after its last record a job that ended for good may come back. */
  public static final long AFTER_END_NS = Duration.ofHours(1).toNanos();

  /** The same for a job that was unfinished or interrupted. */
  public static final long OTHERWISE_NS = Duration.ofDays(30).toNanos();

  public static final List<String> UNFINISHED =
      List.of("PENDING", "QUEUED", "CONFIGURING", "RUNNING", "SUSPENDED", "COMPLETING");

  /** The states that end an attempt, and perhaps not the job. */
  public static final List<String> INTERRUPTED = List.of("REQUEUED", "PREEMPTED", "NODE_FAIL");

  private Requeue() {}

  public static boolean endsForGood(String state) {
    return !UNFINISHED.contains(state) && !INTERRUPTED.contains(state);
  }
}
