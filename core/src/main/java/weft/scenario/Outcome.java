package weft.scenario;

import java.util.Arrays;

/**
 * How a job fared in the window. The times are those of one operation of one rank, and are NaN if
 * there was none.
 *
 * @param bytesPerSecond of all its ranks
 */
public record Outcome(
    Job job, int operations, double meanNs, double medianNs, double p99Ns, double bytesPerSecond) {
  static Outcome of(Job job, long[] durationsNs, double bytesPerSecond) {
    Arrays.sort(durationsNs);
    return new Outcome(
        job,
        durationsNs.length,
        Arrays.stream(durationsNs).average().orElse(Double.NaN),
        quantile(durationsNs, 0.5),
        quantile(durationsNs, 0.99),
        bytesPerSecond);
  }

  private static double quantile(long[] sorted, double share) {
    return sorted.length == 0 ? Double.NaN : sorted[(int) Math.ceil(share * sorted.length) - 1];
  }
}
