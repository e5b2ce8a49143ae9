package weft.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Delay;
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
    return of(data, baseline, null);
  }

  /** With a name, for the jobs that have it. */
  public static List<Diagnosis> of(
      Dataset data, @Nullable Dataset baseline, @Nullable String name) {
    return subjects(data, baseline, name).stream().map(Diagnosis::of).toList();
  }

  /** A subject is diagnosed once, though it may be the baseline of many. */
  public static Diagnosis of(Subject subject) {
    return subject.shared(Diagnosis.class, Diagnosis::examine);
  }

  /** With no baseline, the runs of one job are compared with the fastest of them. */
  static List<Subject> subjects(Dataset data, @Nullable Dataset baseline, @Nullable String name) {
    Subjects subjects = new Subjects(data);
    List<Job> jobs = name == null ? subjects.chosen() : subjects.named(name);
    Map<Job, Job> twins =
        baseline == null
            ? new Repeats(data).baselines(jobs)
            : inOrder(jobs, new Subjects(baseline).like(name));
    Dataset source = baseline == null ? data : baseline;
    Map<Job, Subject> earlier = new HashMap<>();
    twins.values().forEach(twin -> earlier.putIfAbsent(twin, new Subject(source, twin, null)));
    List<Subject> all = new ArrayList<>();
    for (Job job : jobs) {
      Subject subject =
          baseline == null && earlier.containsKey(job)
              ? earlier.get(job)
              : new Subject(data, job, earlier.get(twins.get(job)));
      subjects.noteNeighbours(subject);
      all.add(subject);
    }
    return all;
  }

  /** Launches of one script are compared in order. */
  private static Map<Job, Job> inOrder(List<Job> jobs, List<Job> earlier) {
    Map<Job, Job> twins = new HashMap<>();
    jobs.forEach(
        job -> twins.put(job, earlier.get(earlier.size() == jobs.size() ? twins.size() : 0)));
    return twins;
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
