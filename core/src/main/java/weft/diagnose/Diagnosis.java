package weft.diagnose;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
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
    Subject before =
        baseline == null ? null : new Subject(baseline, Job.all(baseline).get(0), null);
    return List.of(of(new Subject(data, Job.all(data).get(0), before)));
  }

  public static Diagnosis of(Subject subject) {
    Rules.all().forEach(subject::apply);
    return new Diagnosis(
        subject,
        subject.findings().stream()
            .sorted(Comparator.comparingDouble(Finding::lostNs).reversed())
            .toList());
  }

  /** Nothing was found, and nothing was left unjudged. */
  public boolean healthy() {
    return findings.isEmpty() && subject.gaps().isEmpty();
  }
}
