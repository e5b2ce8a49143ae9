package weft.scenario;

import it.unimi.dsi.fastutil.longs.LongImmutableList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * How a job fared in the window. The times are those of one operation of one rank, and are NaN if
 * there was none.
 *
 * @param bytesPerSecond of all its ranks
 * @param quantilesNs evenly spaced, ending with the slowest; the times themselves if they are few
 */
public record Outcome(
    Job job,
    int operations,
    double meanNs,
    double medianNs,
    double p99Ns,
    double bytesPerSecond,
    LongList quantilesNs) {
  private static final int QUANTILES = 1000;

  static Outcome of(Job job, long[] durationsNs, double bytesPerSecond) {
    Arrays.sort(durationsNs);
    return new Outcome(
        job,
        durationsNs.length,
        Arrays.stream(durationsNs).average().orElse(Double.NaN),
        quantile(durationsNs, 0.5),
        quantile(durationsNs, 0.99),
        bytesPerSecond,
        quantiles(durationsNs));
  }

  private static LongList quantiles(long[] sorted) {
    int count = Math.min(QUANTILES, sorted.length);
    return LongImmutableList.of(
        LongStream.rangeClosed(1, count)
            .map(step -> sorted[(int) ((step * sorted.length - 1) / count)])
            .toArray());
  }

  private static double quantile(long[] sorted, double share) {
    return sorted.length == 0 ? Double.NaN : sorted[(int) Math.ceil(share * sorted.length) - 1];
  }
}
