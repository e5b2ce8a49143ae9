package weft.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.run.Dataset;
import weft.table.TimeRange;

/**
 * Tells the jobs to diagnose from their neighbours. Of jobs that ran side by side, the subject is
 * the first that uses MPI, and the others are evidence.
 */
final class Subjects {
  private static final int MOST_NAMED = 10;

  private final List<Job> all;
  private final Set<Integer> usingMpi;

  Subjects(Dataset data) {
    all = Job.all(data);
    usingMpi =
        Set.copyOf(
            data.list(
                Integer.class,
                "SELECT DISTINCT endpoint FROM profile WHERE api = 'mpi' AND endpoint IS NOT NULL"));
  }

  /** In the order in which they were stored. There is at least one. */
  List<Job> chosen() {
    List<Job> chosen = new ArrayList<>();
    for (Job job : all.stream().sorted(Comparator.comparing(one -> !usesMpi(one))).toList()) {
      if (chosen.stream().noneMatch(subject -> isNeighbour(job, subject))) {
        chosen.add(job);
      }
    }
    return all.stream().filter(chosen::contains).toList();
  }

  List<Job> named(String name) {
    List<Job> named = all.stream().filter(job -> name.equals(job.name())).toList();
    if (named.isEmpty()) {
      String names =
          all.stream()
              .map(Job::name)
              .filter(one -> one != null)
              .distinct()
              .limit(MOST_NAMED)
              .collect(Collectors.joining(", "));
      throw new WeftException(
          "no job is named '%s'; %s"
              .formatted(name, names.isEmpty() ? "leave out --job" : "choose from " + names));
    }
    return named;
  }

  /** Those of a baseline, whose jobs may have other names. */
  List<Job> like(@Nullable String name) {
    return all.stream().anyMatch(job -> name != null && name.equals(job.name()))
        ? named(String.valueOf(name))
        : chosen();
  }

  void noteNeighbours(Subject subject) {
    Job own = subject.job();
    List<String> names =
        all.stream()
            .filter(job -> job.run().equals(own.run()) && isNeighbour(job, own))
            .filter(job -> job.name() != null && !job.name().equals(own.name()))
            .map(job -> String.valueOf(job.name()))
            .limit(MOST_NAMED)
            .toList();
    if (!names.isEmpty()) {
      subject.note(
          "Running beside this job, and taken as evidence only: %s. Use --job %s to diagnose that."
              .formatted(String.join(", ", names), names.get(0)));
    }
  }

  /** Simulated runs all start at zero, so MPI jobs of different runs are no neighbours. */
  private boolean isNeighbour(Job job, Job subject) {
    TimeRange a = job.range();
    TimeRange b = subject.range();
    long sharedNs = Math.min(a.endNs(), b.endNs()) - Math.max(a.startNs(), b.startNs());
    return 2 * sharedNs > Math.min(a.durationNs(), b.durationNs())
        && (job.run().equals(subject.run()) || (usesMpi(subject) && !usesMpi(job)));
  }

  private boolean usesMpi(Job job) {
    return job.ranks().stream().anyMatch(rank -> usingMpi.contains(rank.endpoint()));
  }
}
