package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Rank;
import weft.diagnose.time.Transfer;
import weft.units.Human;

/** Many ranks sent to one at the same time, and queued for its one link. */
public final class Incast implements Rule {
  /** Three hosts overfill a link threefold. */
  private static final int LEAST_HOSTS = 3;

  /** Within a host only the receiver's copying is shared, so it takes more. */
  private static final int LEAST_RANKS = 4;

  /** Less than this fits into a switch port's buffer, and costs little but latency. */
  private static final long LEAST_BURST_BYTES = 65_536;

  /** A receiver is at fault if it cost this much of what the worst one did. */
  private static final double AT_FAULT = 0.25;

  @Override
  public List<Finding> examine(Subject subject) {
    List<Transfer> transfers = Transfers.overNetwork(subject);
    // Collecting the data is part of what it costs that one rank writes for all.
    Set<Integer> writers =
        subject.findings().stream()
            .filter(finding -> finding.cause() == Cause.SERIAL_IO)
            .flatMap(finding -> finding.ranks().stream())
            .collect(Collectors.toSet());
    Predicate<Burst> harmful =
        burst ->
            (burst.hosts() >= LEAST_HOSTS || burst.senders() >= LEAST_RANKS)
                && burst.bytes() >= LEAST_BURST_BYTES
                && !writers.contains(burst.receiver().rank());
    List<Burst> bursts = new ArrayList<>(Burst.ofMessages(transfers, harmful));
    Burst.ofGathers(subject, transfers).stream().filter(harmful).forEach(bursts::add);
    String refusals = refusals(subject);
    if (!refusals.isEmpty() && !subject.split().traced()) {
      subject.cannotJudge(
          refusals + " That points to incast. Record a trace to find the receiver and the cost.");
    }
    return bursts.isEmpty() ? List.of() : List.of(finding(subject, bursts, refusals));
  }

  private static String refusals(Subject subject) {
    double count =
        Readings.of(subject).own("incast_refusals").stream()
            .mapToDouble(reading -> reading.curve().total())
            .sum();
    return count < 1
        ? ""
        : "Adapters with too many senders refused %s."
            .formatted(Human.count(Math.round(count), "request"));
  }

  private static Finding finding(Subject subject, List<Burst> bursts, String refusals) {
    Map<Rank, Double> losses = new LinkedHashMap<>();
    bursts.forEach(burst -> losses.merge(burst.receiver(), burst.lostNs(), Double::sum));
    double mostNs = Collections.max(losses.values());
    List<Rank> receivers =
        losses.keySet().stream()
            .filter(rank -> losses.getOrDefault(rank, 0.0) >= AT_FAULT * mostNs)
            .toList();
    double sumNs = bursts.stream().mapToDouble(Burst::lostNs).sum();
    double lostNs = Transfers.unclaimed(subject, subject.perRank(sumNs));
    List<Transfer> all = bursts.stream().flatMap(burst -> burst.transfers().stream()).toList();
    Burst widest = Collections.max(bursts, Comparator.comparingInt(Burst::senders));
    List<String> hosts = Finding.hosts(receivers);
    String evidence =
        "%s many ranks sending to one at once. In %s, up to %s sent %s to %s%s, from %s."
            .formatted(
                Words.cost(subject, lostNs),
                Human.count(Math.round(bursts.stream().mapToDouble(Burst::count).sum()), "burst"),
                Human.count(widest.senders(), "rank"),
                Human.bytes(widest.bytes()),
                (receivers.size() > 1 ? "one of " : "") + Words.ranks(receivers),
                hosts.isEmpty() ? "" : " on " + Words.hosts(hosts),
                Transfers.costliestPlace(all));
    return new Finding(
        Cause.INCAST,
        lostNs,
        Finding.numbers(receivers),
        hosts,
        Transfers.range(all),
        widest.hosts() >= LEAST_HOSTS ? Confidence.HIGH : Confidence.MEDIUM,
        Words.join(
            evidence,
            widest.hosts() == 0
                ? "They share a host, and the receiver copies one message at a time."
                : "All of it has to pass the receiver's one link.",
            refusals),
        "Spread the data over several receivers, or reduce it on the way, as MPI_Reduce does. If"
            + " one rank must have it all, post its receives early and let the senders go on with"
            + " MPI_Isend, so that the transfer overlaps with their work.");
  }
}
