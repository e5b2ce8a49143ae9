package weft.diagnose.baseline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import weft.counters.CounterSummary;
import weft.diagnose.Diagnosis;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.storage.Throttle;
import weft.diagnose.time.Job;
import weft.diagnose.time.RankTime;
import weft.run.Dataset;

/**
 * The time that a job's mean rank took beyond its baseline's, divided in several ways. Each list
 * has the greatest growth first.
 *
 * @param causes what each run's findings cost it. With {@link #unexplainedNs} they add up to the
 *     extra time, as do the activities, and the calls
 * @param caveats sentences on how else the runs differ
 */
public record Comparison(
    String run,
    String baseline,
    Change time,
    List<Change> causes,
    List<Change> activities,
    List<CallChange> calls,
    List<HostChange> hosts,
    List<CounterChange> counters,
    List<String> caveats) {

  /** Two runs on a quiet machine differ by this much. */
  static final double NOISE = 0.02;

  private record Part(String name, ToDoubleFunction<RankTime> ns) {}

  private static final List<Part> PARTS =
      List.of(
          new Part("compute", RankTime::computeNs),
          new Part("wait", RankTime::waitNs),
          new Part("transfer", RankTime::transferNs),
          new Part("io", RankTime::ioNs),
          new Part("startup", RankTime::startupNs));

  /** One for each diagnosis that has a baseline, in their order. */
  public static List<Comparison> of(List<Diagnosis> diagnoses) {
    Map<Dataset, CounterSummary> counters = new HashMap<>();
    Function<Subject, CounterSummary> read =
        subject -> counters.computeIfAbsent(subject.data(), CounterSummary::of);
    List<Comparison> all = new ArrayList<>();
    for (Diagnosis now : diagnoses) {
      now.subject().baseline().ifPresent(then -> all.add(of(Diagnosis.of(then), now, read)));
    }
    return List.copyOf(all);
  }

  /** The extra time that no finding accounts for; negative if they account for more. */
  public double unexplainedNs() {
    return time.extraNs() - causes.stream().mapToDouble(Change::extraNs).sum();
  }

  /** The causes, and a last row by which they add up to the extra time. */
  public List<Change> causesAndRest() {
    double restNs = unexplainedNs();
    String saving =
        activities.stream()
            .filter(one -> one.extraNs() <= restNs / 2)
            .min(Comparator.comparingDouble(Change::extraNs))
            .map(one -> "(offset by less " + one.name() + ")")
            .orElse("(offset elsewhere)");
    Change rest = new Change(Math.round(restNs) < 0 ? saving : "(unexplained)", 0, restNs);
    return Stream.concat(causes.stream(), Stream.of(rest)).toList();
  }

  public boolean slower() {
    return time.extraNs() > NOISE * time.beforeNs();
  }

  /** The answer in a sentence or two. */
  public String summary() {
    boolean named = !run.equals(baseline);
    String took =
        "%s took %s, "
            .formatted(named ? "'" + run + "'" : "This run", Words.duration(time.afterNs()));
    String than =
        "%s (%s)."
            .formatted(
                named ? "'" + baseline + "'" : "the baseline", Words.duration(time.beforeNs()));
    if (Math.abs(time.extraNs()) <= NOISE * time.beforeNs()) {
      return took + "about as long as " + than;
    } else if (!slower()) {
      return took + Words.duration(-time.extraNs()) + " less than " + than;
    }
    String explained =
        causes.isEmpty() || causes.get(0).extraNs() <= 0
            ? " No finding explains that."
            : " Of that, %s is put down to %s, and %s."
                .formatted(
                    Words.duration(Math.min(time.extraNs(), causes.get(0).extraNs())),
                    causes.get(0).name(),
                    unexplainedNs() > NOISE * time.beforeNs()
                        ? Words.duration(unexplainedNs()) + " is unexplained"
                        : "next to nothing is unexplained");
    return took
        + Words.duration(time.extraNs())
        + " more than "
        + than
        + explained
        + greatestCall();
  }

  private String greatestCall() {
    if (calls.isEmpty()) {
      return "";
    }
    CallChange top = calls.get(0);
    String where = top.api() == null ? "outside recorded calls" : "in " + top.time().name();
    return " The time %s grew most, by %s.".formatted(where, Words.duration(top.time().extraNs()));
  }

  private static Comparison of(
      Diagnosis then, Diagnosis now, Function<Subject, CounterSummary> counters) {
    Subject before = then.subject();
    Subject after = now.subject();
    boolean split = !before.job().ranks().isEmpty() && !after.job().ranks().isEmpty();
    return new Comparison(
        name(after.job(), before.job()),
        name(before.job(), after.job()),
        new Change("run", before.durationNs(), after.durationNs()),
        byGrowth(causes(then, now)),
        byGrowth(
            PARTS.stream()
                .filter(part -> split)
                .map(
                    p ->
                        new Change(p.name, before.split().meanNs(p.ns), after.split().meanNs(p.ns)))
                .toList()),
        CallChange.between(before, after),
        HostChange.between(before.split(), after.split()),
        CounterChange.between(before, counters.apply(before), after, counters.apply(after)),
        Caveats.between(before, after));
  }

  /** Logs that were imported together share a run, and only their jobs' names differ. */
  private static String name(Job job, Job other) {
    boolean byJob =
        job.run().equals(other.run()) && job.name() != null && !job.name().equals(other.name());
    return byJob ? "job " + job.name() : job.run();
  }

  /** A throttle is no finding, but it does explain time. */
  private static List<Change> causes(Diagnosis then, Diagnosis now) {
    List<Change> causes = new ArrayList<>();
    for (Cause cause : Cause.values()) {
      causes.add(
          new Change(cause.label(), then.subject().lostNs(cause), now.subject().lostNs(cause)));
    }
    causes.add(
        new Change("throttle", Throttle.costNs(then.subject()), Throttle.costNs(now.subject())));
    return causes;
  }

  private static List<Change> byGrowth(List<Change> changes) {
    return changes.stream()
        .filter(change -> change.beforeNs() > 0 || change.afterNs() > 0)
        .sorted(Comparator.comparingDouble(change -> -change.extraNs()))
        .toList();
  }
}
