package weft.diagnose.network;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.ShellWord;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.hosts.HostList;
import weft.units.Human;

/** A cable on the job's paths damaged packets, which then had to be sent again. */
public final class BadLink implements Rule {
  /** One wrong bit in 10^12, which a sound link may have, is about this often at 32 Gb/s. */
  private static final double TOLERATED_PER_HOUR = 120;

  /** A short run may catch a few of those. */
  private static final double LEAST_ERRORS = 5;

  private static final double NS_PER_HOUR = 3600e9;
  private static final int MOST_NAMED = 3;

  /** A failing cable of the job's own is worth telling before it costs time. */
  @Override
  public double leastShare() {
    return 0;
  }

  @Override
  public List<Finding> examine(Subject subject) {
    double least =
        Math.max(
            LEAST_ERRORS, TOLERATED_PER_HOUR * subject.job().range().durationNs() / NS_PER_HOUR);
    List<LinkFault> counted = LinkFault.counted(subject);
    Set<String> countedHosts =
        counted.stream()
            .filter(one -> one.count() >= least)
            .map(LinkFault::host)
            .collect(Collectors.toSet());
    List<LinkFault> all =
        Stream.concat(
                counted.stream(),
                LinkFault.logged(subject).stream()
                    .filter(
                        one ->
                            one.broke()
                                || one.host() == null
                                || !countedHosts.contains(one.host())))
            .sorted(Comparator.comparingDouble(LinkFault::count).reversed())
            .toList();
    List<LinkFault> faults =
        all.stream().filter(one -> one.broke() || one.count() >= least).toList();
    if (faults.isEmpty()) {
      if (!all.isEmpty()) {
        subject.note(describe(all) + " A sound link may have so few.");
      }
      return retries(subject);
    }
    List<String> hosts = faults.stream().map(LinkFault::host).filter(Objects::nonNull).toList();
    Optional<Shortfall> cost =
        Shortfall.of(subject).filter(one -> subject.share(one.lostNs()) >= Subject.LEAST_SHARE);
    if (hosts.isEmpty() && cost.isEmpty()) {
      subject.note(describe(faults) + " The job's transfers show no harm from it.");
      return List.of();
    }
    return List.of(finding(subject, faults, hosts, cost));
  }

  private static Finding finding(
      Subject subject, List<LinkFault> faults, List<String> hosts, Optional<Shortfall> cost) {
    double lostNs = Transfers.unclaimed(subject, cost.map(Shortfall::lostNs).orElse(0.0));
    return new Finding(
        Cause.BAD_LINK,
        lostNs,
        List.of(),
        hosts,
        Stretches.of(faults.stream().map(LinkFault::range).toList()).hull(),
        hosts.isEmpty() ? Confidence.MEDIUM : Confidence.HIGH,
        cost.isPresent()
            ? Words.join(
                Words.cost(subject, lostNs) + " a faulty link.",
                describe(faults),
                cost.get().evidence())
            : Words.join("A link is faulty.", describe(faults), unpriced(subject)),
        Words.join(
            "Have the operators check that cable and its ports.",
            hosts.isEmpty()
                ? "Until they take it out of the routes, a job within one switch avoids it."
                : "Until then, leave the host out, with Slurm's --exclude=%s."
                    .formatted(ShellWord.quoted(HostList.compress(hosts)))));
  }

  private static String unpriced(Subject subject) {
    return Transfers.wereRecorded(subject)
        ? "Nothing shows what it cost. That is at most the %s of the time that went to transfers."
            .formatted(Human.share(subject.share(subject.split().costNs(Activity.TRANSFER))))
        : "What it cost is unknown, since the run has no MPI calls.";
  }

  private static String describe(List<LinkFault> faults) {
    Map<String, String> byCable =
        faults.stream()
            .collect(
                Collectors.groupingBy(
                    LinkFault::where,
                    LinkedHashMap::new,
                    Collectors.mapping(LinkFault::what, Collectors.joining(" and "))));
    return byCable.entrySet().stream()
        .limit(MOST_NAMED)
        .map(cable -> cable.getValue() + " on " + cable.getKey())
        .collect(
            Collectors.joining(
                "; ",
                "Counted while the job ran: ",
                byCable.size() > MOST_NAMED ? "; and more elsewhere." : "."));
  }

  /** Packets that are lost beyond the job's own cables show only as timeouts at their senders. */
  private static List<Finding> retries(Subject subject) {
    List<Reading> timeouts = Readings.of(subject).own("timeouts");
    double count = timeouts.stream().mapToDouble(one -> one.curve().total()).sum();
    if (count < LEAST_ERRORS) {
      return List.of();
    }
    String seen =
        "The adapters of %s counted %s, so packets were lost."
            .formatted(
                Words.hosts(timeouts.stream().map(Reading::host).toList()),
                Human.count(Math.round(count), "timeout"));
    String next =
        "A bad cable between switches and an overloaded one both lose packets. To tell, add the"
            + " fabric and its log of that time to the inputs.";
    Shortfall cost = Shortfall.of(subject).orElse(null);
    if (cost == null || subject.share(cost.lostNs()) < Subject.LEAST_SHARE) {
      subject.cannotJudge(seen + " " + next);
      return List.of();
    }
    double lostNs = Transfers.unclaimed(subject, cost.lostNs());
    return List.of(
        new Finding(
            Cause.BAD_LINK,
            lostNs,
            List.of(),
            List.of(),
            subject.job().range(),
            Confidence.LOW,
            Words.join(Words.cost(subject, lostNs) + " slow transfers.", cost.evidence(), seen),
            next));
  }
}
