package weft.diagnose.time;

import org.jspecify.annotations.Nullable;

/**
 * A recorded process of the job.
 *
 * @param rank for a process that has none, its position among those of its job
 */
public record Rank(
    int endpoint,
    int rank,
    @Nullable String host,
    @Nullable Integer pid,
    long startNs,
    long endNs) {
  public long durationNs() {
    return endNs - startNs;
  }
}
