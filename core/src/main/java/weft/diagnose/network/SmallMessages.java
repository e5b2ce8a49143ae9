package weft.diagnose.network;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Place;
import weft.diagnose.time.Transfer;
import weft.table.TimeRange;
import weft.units.Human;

/** The job sent so many small messages that starting them, and not their bytes, took the time. */
public final class SmallMessages implements Rule {
  /**
   * A message starts in 1 to 50 microseconds. At fewer than this many a second for each rank, that
   * cannot add up to much, and small messages that take long are slow for another reason.
   */
  private static final double LEAST_PER_SECOND = 1500;

  /** A handful of messages is no pattern, however short the run. */
  private static final double LEAST_PER_RANK = 200;

  /** What a message costs beyond so many times the median is a stall, and not its latency. */
  private static final double MOST_OF_MEDIAN = 10;

  /** A loop's own work between two messages, with the recorder's. Anything longer computes. */
  private static final double MOST_LOOP_NS = 1000;

  private static final String TOTALS =
      """
      SELECT name, site, sum(calls)::DOUBLE, coalesce(sum(bytes), 0)::DOUBLE,
        coalesce(sum(time_ns), 0)::DOUBLE
      FROM profile WHERE api = 'mpi' AND NOT nested AND calls > 0 AND %s
      GROUP BY ALL ORDER BY 5 DESC, 1, 2
      """;

  private record Site(String name, @Nullable String site, double calls, double bytes, double ns) {}

  /** {@code count} and {@code bytes} are sums over all ranks, and {@code lostNs} is their mean. */
  private record Chatter(Place place, double count, double bytes, double lostNs, TimeRange range) {}

  @Override
  public List<Finding> examine(Subject subject) {
    boolean traced = subject.split().traced();
    return (traced ? ofTransfers(subject) : ofTotals(subject))
            .filter(chatter -> isFrequent(subject, chatter.count))
            .map(chatter -> finding(subject, chatter, traced))
            .stream()
            .toList();
  }

  private static boolean isFrequent(Subject subject, double count) {
    double each = subject.perRank(count);
    return each >= Math.max(LEAST_PER_RANK, LEAST_PER_SECOND * subject.durationNs() / 1e9);
  }

  private static Optional<Chatter> ofTransfers(Subject subject) {
    List<Transfer> small =
        subject.split().transfers().stream()
            .filter(one -> one.bytes() <= Transfers.SMALL_BYTES)
            .toList();
    if (small.isEmpty()) {
      return Optional.empty();
    }
    double costNs = 0;
    for (List<Transfer> same : Transfers.by(small, Transfer::place).values()) {
      double mostNs = MOST_OF_MEDIAN * Transfers.quantile(same, Transfer::blockedNs, 0.5);
      costNs +=
          same.stream().mapToDouble(one -> Math.min(one.costNs(), one.weight() * mostNs)).sum();
    }
    return Optional.of(
        new Chatter(
            Transfers.costliestPlace(small),
            Transfers.count(small),
            Transfers.bytes(small),
            Transfers.unclaimed(subject, subject.perRank(costNs)) + subject.perRank(loopNs(small)),
            Transfers.range(small)));
  }

  /**
   * The time between messages that follow each other at once. It counts as compute, but goes with
   * them, and within a host it can be more than the calls take.
   */
  private static double loopNs(List<Transfer> small) {
    double sumNs = 0;
    for (List<Transfer> received : Transfers.by(small, Transfer::dst).values()) {
      for (int at = 1; at < received.size(); at++) {
        Transfer one = received.get(at);
        double gapNs =
            one.doneNs() - received.get(at - 1).doneNs() - one.blockedNs() - one.causedNs();
        sumNs += gapNs > 0 && gapNs <= MOST_LOOP_NS ? one.weight() * gapNs : 0;
      }
    }
    return sumNs;
  }

  /** The time in transfers is shared out by the time of the calls that move data. */
  private static Optional<Chatter> ofTotals(Subject subject) {
    List<Site> sites =
        subject.data().list(Site.class, TOTALS.formatted(subject.job().owns("endpoint"))).stream()
            .filter(site -> site.bytes > 0 || site.name.equals("MPI_Barrier"))
            .toList();
    List<Site> small =
        sites.stream().filter(site -> site.bytes <= site.calls * Transfers.SMALL_BYTES).toList();
    double allNs = sites.stream().mapToDouble(Site::ns).sum();
    if (small.isEmpty() || allNs == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Chatter(
            new Place(small.get(0).name, small.get(0).site),
            small.stream().mapToDouble(Site::calls).sum(),
            small.stream().mapToDouble(Site::bytes).sum(),
            Transfers.unclaimed(
                subject,
                subject.split().costNs(Activity.TRANSFER)
                    * small.stream().mapToDouble(Site::ns).sum()
                    / allNs),
            subject.job().range()));
  }

  private static Finding finding(Subject subject, Chatter chatter, boolean traced) {
    double lostNs = chatter.lostNs;
    double each = subject.perRank(chatter.count);
    String evidence =
        "%s small messages. The mean rank had %s of %s on average, at %s each, above all in %s."
            .formatted(
                Words.cost(subject, lostNs),
                Human.count(Math.round(each), traced ? "transfer" : "call"),
                Human.bytes((double) Math.round(chatter.bytes / chatter.count)),
                Words.time(lostNs / each),
                chatter.place);
    return new Finding(
        Cause.SMALL_MESSAGES,
        lostNs,
        List.of(),
        List.of(),
        chatter.range,
        traced ? Confidence.HIGH : Confidence.MEDIUM,
        evidence,
        "At that size a message takes about as long as an empty one, so a faster link will not"
            + " help. Pack what goes to one rank into one message, combine reductions and drop"
            + " barriers, or post many with non-blocking calls before waiting for any.");
  }
}
