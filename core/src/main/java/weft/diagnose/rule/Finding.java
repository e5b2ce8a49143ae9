package weft.diagnose.rule;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import weft.diagnose.time.Rank;
import weft.hosts.HostNames;
import weft.table.TimeRange;

/**
 * A cause, and what it cost.
 *
 * @param lostNs the mean over all ranks, with the waits that it led to
 * @param ranks those at fault, not those that waited
 * @param range in the run's own times
 * @param evidence whole sentences, as is the advice
 */
public record Finding(
    Cause cause,
    double lostNs,
    List<Integer> ranks,
    List<String> hosts,
    TimeRange range,
    Confidence confidence,
    String evidence,
    String advice) {
  public Finding {
    ranks = ranks.stream().distinct().sorted().toList();
    hosts = hosts.stream().distinct().sorted(HostNames.ORDER).toList();
  }

  public static List<Integer> numbers(Collection<Rank> ranks) {
    return ranks.stream().map(Rank::rank).toList();
  }

  public static List<String> hosts(Collection<Rank> ranks) {
    return ranks.stream().map(Rank::host).filter(Objects::nonNull).distinct().toList();
  }
}
