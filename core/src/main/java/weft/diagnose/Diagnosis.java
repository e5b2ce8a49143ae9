package weft.diagnose;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Delay;
import weft.run.Dataset;

/**
 * What cost one job its time.
 *
 * @param subject its time split, notes and baseline. These need the datasets to be open
 * @param findings the costliest first
 */
public record Diagnosis(Subject subject, List<Finding> findings) {
  /** One for each job that is not just another's neighbour. */
  public static List<Diagnosis> of(Dataset data, @Nullable Dataset baseline) {
    return of(data, baseline, null);
  }

  /** With a name, for the jobs that have it. */
  public static List<Diagnosis> of(
      Dataset data, @Nullable Dataset baseline, @Nullable String name) {
    Subjects subjects = new Subjects(data);
    return subjects.against(baseline, name).stream().map(subjects::diagnose).toList();
  }

  /** A subject is diagnosed once, though it may be the baseline of many. */
  public static Diagnosis of(Subject subject) {
    return subject.shared(Diagnosis.class, Diagnosis::examine);
  }

  private static Diagnosis examine(Subject subject) {
    Rules.all().forEach(subject::apply);
    return new Diagnosis(
        subject,
        subject.findings().stream()
            .sorted(Comparator.comparingDouble(Finding::lostNs).reversed())
            .toList());
  }

  /** The largest origins of waits, if the run is traced, down to a thousandth of its time. */
  public List<Delay> origins(int most) {
    double leastNs = subject.durationNs() * subject.job().ranks().size() / 1000;
    return subject.split().delays().stream()
        .filter(delay -> subject.split().traced() && delay.causedNs() >= leastNs)
        .limit(most)
        .toList();
  }

  /** Nothing was found, and nothing was left unjudged. */
  public boolean healthy() {
    return findings.isEmpty() && subject.gaps().isEmpty();
  }
}
