package weft.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.diagnose.time.Job;
import weft.diagnose.time.Rank;
import weft.run.Dataset;
import weft.run.Launch;

/**
 * Finds the runs of one job among the inputs: those with the same program, number of ranks and
 * labels. The fastest that ended well is the baseline of the others.
 */
final class Repeats {
  private record Member(int id, int source, @Nullable String program, boolean finished) {}

  private record Key(@Nullable String program, int ranks, Map<String, String> labels) {}

  /** A recording or a log. Its own launches are steps of a script, and no repeats. */
  private record Origin(String run, int source) {}

  private final Map<Integer, Member> processes = new HashMap<>();
  private final Map<String, Map<String, String>> parameters = new HashMap<>();
  private final Map<Job, Job> baselines = new HashMap<>();
  private final Dataset data;

  Repeats(Dataset data) {
    this.data = data;
  }

  /** For each job that has one. */
  Map<Job, Job> baselines(List<Job> jobs) {
    if (jobs.size() < 2) {
      return baselines;
    }
    data.members().forEach(run -> parameters.put(run.name(), run.manifest().parameters()));
    data.forEach(
        Member.class,
        process -> processes.put(process.id, process),
        "SELECT id, source_id, program, coalesce(finished, true) FROM endpoints");
    // The second launch of a script is compared with the second launch of its other runs.
    Map<List<Object>, Integer> launches = new HashMap<>();
    Map<List<Object>, List<Job>> groups = new HashMap<>();
    for (Job job : jobs) {
      if (!job.ranks().isEmpty()) {
        Member first = process(job.ranks().get(0));
        Key key = new Key(first.program, job.ranks().size(), labels(job));
        int launch =
            launches.merge(List.of(key, new Origin(job.run(), first.source)), 1, Integer::sum);
        groups.computeIfAbsent(List.of(key, launch), k -> new ArrayList<>()).add(job);
      }
    }
    groups.values().forEach(this::pair);
    return baselines;
  }

  private void pair(List<Job> repeats) {
    repeats.stream()
        .filter(this::endedWell)
        .min(
            Comparator.comparingLong(job -> job.ranks().stream().mapToLong(Rank::durationNs).sum()))
        .ifPresent(
            fastest -> {
              repeats.forEach(job -> baselines.put(job, fastest));
              baselines.remove(fastest);
            });
  }

  private boolean endedWell(Job job) {
    return !parametersOf(job).containsKey(Launch.EXIT_STATUS)
        && job.ranks().stream().allMatch(rank -> process(rank).finished);
  }

  private Map<String, String> labels(Job job) {
    return parametersOf(job).entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(Launch.LABEL))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private Map<String, String> parametersOf(Job job) {
    return parameters.getOrDefault(job.run(), Map.of());
  }

  private Member process(Rank rank) {
    return Objects.requireNonNull(processes.get(rank.endpoint()));
  }
}
