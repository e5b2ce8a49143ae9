package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.diagnose.Diagnosis;
import weft.diagnose.Digest;
import weft.diagnose.baseline.Comparison;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.run.Dataset;
import weft.units.Human;

/** What cost each job its time. Its causes lead the page. */
record DiagnosisSection(@Nullable Dataset baseline) implements Section {
  record Diagnoses(List<JobDiagnosis> jobs) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    if (Heading.isOfLogs(data)) {
      return Optional.empty();
    }
    try {
      return content(data, bins);
    } catch (RuntimeException | OutOfMemoryError e) {
      // The other sections are worth having without this one.
      Finding failed =
          Finding.warning("the diagnosis failed; ", code("weft diagnose --debug"), " shows why.");
      return Optional.of(content(List.of(failed), List.of()));
    }
  }

  private Optional<Content> content(Dataset data, TimeBins bins) {
    Digest digest = Digest.of(data, baseline);
    List<Diagnosis> shown = digest.diagnoses().stream().filter(DiagnosisSection::tells).toList();
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    Ranks ranks = Ranks.of(data);
    Iterator<Comparison> comparisons = Comparison.of(shown).iterator();
    List<Finding> findings = new ArrayList<>();
    List<JobDiagnosis> jobs = new ArrayList<>();
    for (Diagnosis one : shown) {
      String name = shown.size() > 1 ? name(one.subject().job(), data) : null;
      Comparison comparison = one.subject().baseline().isPresent() ? comparisons.next() : null;
      jobs.add(JobDiagnosis.of(name, one, comparison, ranks, bins));
      String whose = name == null ? "" : name + ": ";
      if (one.healthy()) {
        findings.add(
            Finding.note(
                "%sNo known cause cost %d%% of the run or more."
                    .formatted(whose, Math.round(100 * Subject.LEAST_SHARE))));
      }
      one.subject().gaps().forEach(gap -> findings.add(Finding.note(whose, "Not judged: ", gap)));
    }
    if (digest.leftOut() > 0) {
      String more = Human.count(digest.leftOut(), "shorter job");
      findings.add(Finding.note("Left to ", code("weft diagnose"), ": " + more + "."));
    }
    return Optional.of(content(findings, jobs));
  }

  private static Content content(List<Finding> findings, List<JobDiagnosis> jobs) {
    return new Content("diagnosis", "Diagnosis", findings, new Diagnoses(jobs));
  }

  /** Of a capture or of counters alone, there is mostly nothing to say. */
  private static boolean tells(Diagnosis diagnosis) {
    Subject subject = diagnosis.subject();
    return !diagnosis.findings().isEmpty()
        || subject.baseline().isPresent()
        || subject.split().meanNs(time -> time.totalNs() - time.computeNs()) > 0;
  }

  private static String name(Job job, Dataset data) {
    String name = job.name() == null ? "" : "job " + job.name();
    return data.members().size() == 1 && !name.isEmpty()
        ? name
        : job.run() + (name.isEmpty() ? "" : ", " + name);
  }
}
