package weft.diagnose.network;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.LateReceive;
import weft.diagnose.time.Rank;
import weft.diagnose.time.TimeSplit;
import weft.units.Human;

/**
 * Ranks with no more work than the others did it before they posted a receive, and so held up a
 * sender whose message was too large to buffer.
 */
public final class LateReceives implements Rule {
  /** A receiver is at fault if it cost this much of what the worst one did. */
  private static final double AT_FAULT = 0.25;

  @Override
  public List<Finding> examine(Subject subject) {
    TimeSplit split = subject.split();
    List<LateReceive> all = split.lateReceives();
    if (all.isEmpty()) {
      return List.of();
    }
    Map<Rank, Double> losses = new LinkedHashMap<>();
    all.forEach(late -> losses.merge(late.receiver(), late.causedNs(), Double::sum));
    double mostNs = Collections.max(losses.values());
    List<LateReceive> worst =
        all.stream()
            .filter(late -> losses.getOrDefault(late.receiver(), 0.0) >= AT_FAULT * mostNs)
            .toList();
    List<Rank> ranks = worst.stream().map(LateReceive::receiver).toList();
    double claimedNs = subject.lostNs(Activity.COMPUTE);
    double lateNs = subject.perRank(all.stream().mapToDouble(LateReceive::causedNs).sum());
    // A rank with more work posts late too, and receiving first would not help it.
    boolean isOrder =
        subject.share(split.orderingNs()) >= Subject.LEAST_SHARE
            && split.orderingNs() >= split.imbalanceNs();
    double lostNs =
        Math.min(
            lateNs, isOrder ? split.causedNs(Activity.COMPUTE) - claimedNs : split.orderingNs());
    long count = worst.stream().mapToLong(LateReceive::count).sum();
    String evidence =
        ("%s receives that were posted late. %s computed before %s, while %s of %s on average"
                + " could not end, for %s each. The waits do not come from unequal work.")
            .formatted(
                Words.cost(subject, lostNs),
                Words.capital(Words.ranks(ranks)),
                worst.get(0).place(),
                Human.count(count, "send"),
                Human.bytes(worst.stream().mapToDouble(LateReceive::bytes).sum() / count),
                Words.time(worst.stream().mapToDouble(LateReceive::blockedNs).sum() / count));
    return List.of(
        new Finding(
            Cause.UNEXPECTED_MESSAGES,
            lostNs,
            Finding.numbers(ranks),
            List.of(),
            Stretches.of(worst.stream().map(LateReceive::range).toList()).hull(),
            Confidence.HIGH,
            evidence,
            "Receive before computing, or post the receive early with MPI_Irecv. Or send with"
                + " MPI_Isend, and wait for it only after the sender's own work."));
  }
}
