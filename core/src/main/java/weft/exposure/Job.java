package weft.exposure;

import org.jspecify.annotations.Nullable;

/**
 * A job that started. It runs from {@code startNs} until just before {@code endNs}.
 *
 * @param endNs for a job that still runs, just after the input's last record
 * @param nodes 1 if the accounting gives neither a count nor hosts
 * @param completed it ran to its own end, so its run time says how fast it was
 */
public record Job(
    String id,
    @Nullable String user,
    @Nullable String app,
    long startNs,
    long endNs,
    int nodes,
    boolean completed) {
  static final double NS_PER_HOUR = 3600e9;

  public long durationNs() {
    return endNs - startNs;
  }

  public double hours() {
    return durationNs() / NS_PER_HOUR;
  }

  public double nodeHours() {
    return nodes * hours();
  }
}
