package weft.diagnose.compute;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Delay;
import weft.diagnose.time.LateReceive;
import weft.diagnose.time.Rank;
import weft.diagnose.time.TimeSplit;

/** Some ranks compute longer, always or in turns, and the others wait. */
public final class LoadImbalance implements Rule {
  /** Filling a pipeline makes ranks with equal work wait too, so a little of that is no fault. */
  private static final double LEAST_TURNS_SHARE = 0.12;

  /** The same ranks are late throughout if their lead over the mean is this part of the wait. */
  private static final double LEAST_STEADY_PART = 0.5;

  @Override
  public List<Finding> examine(Subject subject) {
    Workloads work = Workloads.of(subject);
    double turnsNs = turnsNs(subject);
    double unevenNs = work.unclaimedNs();
    List<Rank> late = turnsNs > unevenNs ? mostAwaited(subject.split()) : work.heavy();
    if (late.isEmpty()) {
      return List.of();
    }
    double lostNs = unevenNs + turnsNs;
    double leadNs = work.meanNs(late) - work.meanNs(subject.job().ranks());
    boolean steady = leadNs > LEAST_STEADY_PART * lostNs;
    boolean ownHosts = steady && SlowHost.fillHosts(subject, late) && subject.baseline().isEmpty();
    Origins origins = Origins.of(subject, late);
    String evidence = steady ? lead(work, late) : inTurns(late);
    return List.of(
        new Finding(
            Cause.LOAD_IMBALANCE,
            lostNs,
            Finding.numbers(late),
            Finding.hosts(late),
            origins.range(),
            ownHosts ? Confidence.LOW : steady ? Confidence.HIGH : Confidence.MEDIUM,
            evidence + " " + origins.describe(lostNs) + (ownHosts ? doubt(late) : ""),
            advice(subject, late, steady, lostNs) + (ownHosts ? SlowHost.HOW_TO_TELL : "")));
  }

  /** A sentence on how much longer some ranks computed than the rest. */
  static String lead(Workloads work, List<Rank> late) {
    List<Rank> others = work.others(late);
    return "%s computed for %s%s, and %s for %s%s."
        .formatted(
            Words.capital(Words.ranks(late)),
            Words.duration(work.meanNs(late)),
            late.size() > 1 ? " each" : "",
            others.size() == 1 ? Words.ranks(others) : "the other " + others.size(),
            Words.duration(work.meanNs(others)),
            others.size() > 1 ? " each" : "");
  }

  /** Waits between ranks with equal work, unless late receives or a busy CPU explain them. */
  private static double turnsNs(Subject subject) {
    TimeSplit split = subject.split();
    double lateReceivesNs =
        split.lateReceives().stream().mapToDouble(LateReceive::causedNs).sum()
            / Math.max(1, split.ranks().size());
    double turnsNs = split.orderingNs() - lateReceivesNs;
    boolean contended = subject.found(Cause.CPU_CONTENTION);
    return contended || subject.share(turnsNs) < LEAST_TURNS_SHARE ? 0 : turnsNs;
  }

  /** Those with at least half as much waiting to answer for as the worst. */
  private static List<Rank> mostAwaited(TimeSplit split) {
    Map<Rank, Double> causedNs = new HashMap<>();
    split.delays().stream()
        .filter(delay -> delay.activity() == Activity.COMPUTE)
        .forEach((Delay delay) -> causedNs.merge(delay.rank(), delay.causedNs(), Double::sum));
    double mostNs = causedNs.values().stream().mapToDouble(ns -> ns).max().orElse(0);
    return causedNs.entrySet().stream()
        .filter(rank -> rank.getValue() >= mostNs / 2)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String inTurns(List<Rank> late) {
    return "No rank computed longest throughout, but the others waited for %s %s."
        .formatted(Words.ranks(late), late.size() > 1 ? "in turn" : "again and again");
  }

  private static String doubt(List<Rank> late) {
    return " No other rank ran on %s, so the data cannot tell more work from a slow host."
        .formatted(Words.hostsOrCount(Finding.hosts(late)));
  }

  private static String advice(Subject subject, List<Rank> late, boolean steady, double lostNs) {
    String gain = Words.percent(subject.share(lostNs));
    return steady
        ? "Move work from %s to the others. An even spread should shorten the run by about %s."
            .formatted(Words.ranks(late), gain)
        : "Balance the work within each step, or let ranks work on while they wait, with non-blocking calls and fewer collectives. That could shorten the run by up to %s."
            .formatted(gain);
  }
}
