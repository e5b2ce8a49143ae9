package weft.diagnose.compute;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weft.diagnose.compute.CpuShortage.Queued;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Delay;
import weft.diagnose.time.Rank;
import weft.diagnose.time.TimeSplit;
import weft.table.TimeRange;

/**
 * Ranks were runnable but not running. The cost is the waiting that this led to, and the queueing
 * that all ranks had in common, for which nobody waits.
 */
public final class CpuContention implements Rule {
  /** Of a rank's time. Daemons and interrupts take up to a few percent of a core. */
  private static final double LEAST_HARM = 0.05;

  /** Queueing that all ranks share is the machine's usual noise up to this share. */
  private static final double MOST_BACKGROUND = 0.1;

  /** A rank that was queued for less than this part of the worst one's time is not named. */
  private static final double LEAST_OF_WORST = 0.4;

  @Override
  public List<Finding> examine(Subject subject) {
    CpuShortage shortage = CpuShortage.of(subject);
    double worstNs = shortage.ranks().stream().mapToDouble(Queued::harmNs).max().orElse(0);
    if (subject.share(worstNs) < LEAST_HARM) {
      return List.of();
    }
    List<Queued> starved =
        shortage.ranks().stream().filter(one -> one.harmNs() >= LEAST_OF_WORST * worstNs).toList();
    List<Rank> ranks = starved.stream().map(one -> one.time().rank()).toList();
    double commonNs =
        (isBackground(shortage) ? 0 : shortage.commonShare())
            * shortage.ranks().stream().mapToDouble(Queued::activeNs).average().orElse(0);
    double waitsNs = waitsNs(subject, shortage, starved);
    TimeRange range =
        Ranges.within(subject.job().range(), starved.stream().map(Queued::range).toList());
    return List.of(
        new Finding(
            Cause.CPU_CONTENTION,
            Math.min(commonNs + waitsNs, subject.durationNs()),
            Finding.numbers(ranks),
            Finding.hosts(ranks),
            range,
            Confidence.HIGH,
            evidence(subject, starved, ranks, waitsNs),
            advice(subject, ranks)));
  }

  private static boolean isBackground(CpuShortage shortage) {
    return shortage.commonShare() < MOST_BACKGROUND;
  }

  /** The mean rank's. */
  private static double waitsNs(Subject subject, CpuShortage shortage, List<Queued> starved) {
    TimeSplit split = subject.split();
    int count = split.ranks().size();
    Set<Rank> ranks = starved.stream().map(one -> one.time().rank()).collect(Collectors.toSet());
    double inIoNs =
        split.delays().stream()
            .filter(one -> one.activity() == Activity.IO && ranks.contains(one.rank()))
            .mapToDouble(Delay::causedNs)
            .sum();
    double meanShare = starved.stream().mapToDouble(Queued::share).sum() / count;
    double unevenWorkNs = Workloads.of(subject).unevenNs();
    double measuredNs =
        Math.max(0, split.imbalanceNs() - unevenWorkNs)
            + (inIoNs + Stalls.ns(split, ranks, meanShare)) / count;
    // A moment without a CPU holds up each other rank once at most.
    double usual = isBackground(shortage) ? shortage.commonShare() : 0;
    double queuedNs =
        starved.stream().mapToDouble(one -> one.queuedNs() - usual * one.runnableNs()).sum();
    double mostNs = queuedNs * (count - 1) / count;
    return Math.min(measuredNs, mostNs);
  }

  private static String evidence(
      Subject subject, List<Queued> starved, List<Rank> ranks, double waitsNs) {
    Queued worst = Collections.max(starved, Comparator.comparingDouble(Queued::harmNs));
    String seen =
        "%s %s ready to run but had no CPU for %s%s, which is %s of the run."
            .formatted(
                Words.capital(Words.ranksAndHosts(ranks)),
                ranks.size() == 1 ? "was" : "were",
                ranks.size() == 1 ? "" : "up to ",
                Words.duration(worst.queuedNs()),
                Words.percent(subject.share(worst.queuedNs())));
    return subject.share(waitsNs) < 0.01
        ? seen
        : seen
            + " The mean rank waited %s for %s in MPI, which can pass for a slow network."
                .formatted(Words.duration(waitsNs), ranks.size() == 1 ? "it" : "them");
  }

  private static String advice(Subject subject, List<Rank> ranks) {
    List<String> hosts = Finding.hosts(ranks);
    Set<String> named = new HashSet<>(hosts);
    long neighbours =
        subject.job().ranks().stream().filter(rank -> named.contains(rank.host())).count();
    String where = hosts.isEmpty() ? "the host" : Words.hostsOrCount(hosts);
    return neighbours == ranks.size() && ranks.size() > 1
        ? "Check that %s %s a core for every rank and thread, that the binding spreads them, and that nothing else runs there. Ask for whole nodes, or run fewer ranks on each."
            .formatted(where, hosts.size() > 1 ? "have" : "has")
        : "On %s, look for another process or thread on the core of %s (ps -eLo psr,pcpu,comm), and bind each rank to a core of its own."
            .formatted(where, Words.ranks(ranks));
  }
}
