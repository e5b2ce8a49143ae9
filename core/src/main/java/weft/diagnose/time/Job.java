package weft.diagnose.time;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/**
 * The ranks of one MPI world, or the processes of a run that has none.
 *
 * @param ranks in order; empty if the run has no process, as with a capture or counters alone
 */
public record Job(String run, @Nullable String name, List<Rank> ranks, TimeRange range) {
  private static final long NS_PER_S = 1_000_000_000;

  /** All jobs of the runs, in the order in which they were stored. */
  public static List<Job> all(Dataset data) {
    return Jobs.read(data);
  }

  /** By how much its run time may be too long. Older Darshan logs have only whole seconds. */
  public long roundingNs() {
    boolean whole =
        range.startNs() > 0 && range.startNs() % NS_PER_S == 0 && range.endNs() % NS_PER_S == 0;
    return whole ? 2 * NS_PER_S : 0;
  }

  /** An SQL condition for its rows of {@code profile}, with those that are sums over its ranks. */
  public String ownsTotals() {
    return "(%s OR endpoint IS NULL AND (run, source_id) IN (SELECT (run, source_id) FROM endpoints WHERE %s))"
        .formatted(owns("endpoint"), owns("id"));
  }

  /** An SQL condition that holds where the column names one of this job's endpoints. */
  public String owns(String column) {
    if (ranks.isEmpty()) {
      return "false";
    }
    int least = ranks.stream().mapToInt(Rank::endpoint).min().orElseThrow();
    int most = ranks.stream().mapToInt(Rank::endpoint).max().orElseThrow();
    return most - least + 1 == ranks.size()
        ? column + " BETWEEN " + least + " AND " + most
        : ranks.stream()
            .map(rank -> String.valueOf(rank.endpoint()))
            .collect(Collectors.joining(", ", column + " IN (", ")"));
  }
}
