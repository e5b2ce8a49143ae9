package weft.diagnose;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.run.Dataset;

/**
 * The diagnoses that come with something else, such as a report, and so must not take long.
 *
 * @param diagnoses of the longest jobs, the longest first
 * @param leftOut how many other jobs there are
 */
public record Digest(List<Diagnosis> diagnoses, int leftOut) {
  private static final int MOST_JOBS = 3;

  public static Digest of(Dataset data, @Nullable Dataset baseline) {
    Subjects subjects = new Subjects(data);
    List<Subject> all = subjects.against(baseline, null);
    List<Diagnosis> longest =
        all.stream()
            .sorted(Comparator.comparingDouble(Subject::durationNs).reversed())
            .limit(MOST_JOBS)
            .map(subjects::diagnose)
            .toList();
    return new Digest(longest, all.size() - longest.size());
  }
}
