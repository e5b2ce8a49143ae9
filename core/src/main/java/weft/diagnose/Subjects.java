package weft.diagnose;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.ShellWord;
import weft.WeftException;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.run.Dataset;

/**
 * Tells the jobs to diagnose from their neighbours. Of jobs that ran side by side, the subject is
 * the first that uses MPI, and the others are evidence.
 */
final class Subjects {
  private static final int MOST_NAMED = 10;

  private record Name(String run, @Nullable String job) {}

  private final Dataset data;
  private final List<Job> all;
  private final Set<String> simulated;
  private final Set<Integer> usingMpi;

  Subjects(Dataset data) {
    this.data = data;
    all = Job.all(data);
    simulated =
        data.members().stream()
            .filter(run -> run.manifest().simulated())
            .map(Dataset.Member::name)
            .collect(Collectors.toSet());
    usingMpi =
        Set.copyOf(
            data.list(
                Integer.class,
                "SELECT DISTINCT endpoint FROM profile WHERE api = 'mpi' AND endpoint IS NOT NULL"));
  }

  /** With no baseline, the runs of one job are compared with the fastest of them. */
  List<Subject> against(@Nullable Dataset baseline, @Nullable String name) {
    List<Job> jobs = name == null ? chosen() : named(name);
    Map<Job, Job> twins =
        baseline == null
            ? new Repeats(data).baselines(jobs)
            : inOrder(jobs, new Subjects(baseline).like(name));
    Dataset source = baseline == null ? data : baseline;
    Map<Job, Subject> earlier = new HashMap<>();
    twins
        .values()
        .forEach(twin -> earlier.computeIfAbsent(twin, job -> new Subject(source, job, null)));
    return jobs.stream()
        .map(
            job ->
                baseline == null && earlier.containsKey(job)
                    ? earlier.get(job)
                    : new Subject(data, job, earlier.get(twins.get(job))))
        .toList();
  }

  /** With a note on the jobs that ran beside it. */
  Diagnosis diagnose(Subject subject) {
    Job own = subject.job();
    List<String> names =
        all.stream()
            .filter(
                job -> job.run().equals(own.run()) && Lineup.sideBySide(job.range(), own.range()))
            .map(Job::name)
            .filter(name -> name != null && !name.equals(own.name()))
            .distinct()
            .limit(MOST_NAMED)
            .toList();
    if (!names.isEmpty()) {
      subject.note(
          "Running beside this job, and taken as evidence only: %s. weft diagnose --job %s looks at that."
              .formatted(String.join(", ", names), ShellWord.quoted(names.get(0))));
    }
    return Diagnosis.of(subject);
  }

  /**
   * In the order in which they were stored. There is at least one. Jobs that {@code --job} cannot
   * tell apart are all chosen.
   */
  private List<Job> chosen() {
    Map<String, Lineup> lineups = new HashMap<>();
    Set<Name> chosen = new HashSet<>();
    Consumer<Job> offer =
        job -> {
          if (lineups.computeIfAbsent(job.run(), run -> new Lineup()).add(job.range())) {
            chosen.add(new Name(job.run(), job.name()));
          }
        };
    all.stream().filter(this::usesMpi).forEach(offer);
    // Only a job without MPI, such as a writer, is the neighbour of another run's.
    List<Lineup> real =
        lineups.keySet().stream()
            .filter(run -> !simulated.contains(run))
            .map(lineups::get)
            .toList();
    all.stream()
        .filter(job -> !usesMpi(job))
        .filter(
            job ->
                simulated.contains(job.run())
                    || real.stream().noneMatch(mpi -> mpi.hasOneBeside(job.range())))
        .toList()
        .forEach(offer);
    return all.stream().filter(job -> chosen.contains(new Name(job.run(), job.name()))).toList();
  }

  private List<Job> named(String name) {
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
  private List<Job> like(@Nullable String name) {
    return all.stream().anyMatch(job -> name != null && name.equals(job.name()))
        ? named(String.valueOf(name))
        : chosen();
  }

  /** Launches of one script are compared in order. */
  private static Map<Job, Job> inOrder(List<Job> jobs, List<Job> earlier) {
    Map<Job, Job> twins = new HashMap<>();
    jobs.forEach(
        job -> twins.put(job, earlier.get(earlier.size() == jobs.size() ? twins.size() : 0)));
    return twins;
  }

  private boolean usesMpi(Job job) {
    return job.ranks().stream().anyMatch(rank -> usingMpi.contains(rank.endpoint()));
  }
}
