package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Ranks groups of jobs by how far they meet events, or go with them, beyond their node hours. */
public final class Who {
  /** Fewer jobs get counts, but no ratios. */
  public static final int MIN_JOBS = 3;

  /** Of more groups, those with the most node hours get ratios. */
  private static final int MAX_GROUPS = 2000;

  /** Suspects come first, then the rest by their evidence, then the groups with none. */
  private record Ranked(Standing standing, int tier, double z) {}

  private static final Comparator<Ranked> ORDER =
      Comparator.comparingInt(Ranked::tier)
          .thenComparingDouble(ranked -> -ranked.z)
          .thenComparingLong(ranked -> -ranked.standing.events())
          .thenComparingDouble(ranked -> -ranked.standing.nodeHours())
          .thenComparing(ranked -> ranked.standing.name());

  private final Exposure exposure;
  private final double allNodeHours;
  private final Map<String, IntList> judged;
  private final Meeting meeting;
  private final Suspects suspects;
  private final List<String> suspectNames;
  private final double bar;

  private Who(Exposure exposure, Map<String, IntList> groups) {
    this.exposure = exposure;
    allNodeHours = exposure.jobs().stream().mapToDouble(Job::nodeHours).sum();
    record Sized(String name, IntList jobs, double nodeHours) {}
    judged =
        groups.entrySet().stream()
            .filter(group -> group.getValue().size() >= MIN_JOBS)
            .map(group -> new Sized(group.getKey(), group.getValue(), nodeHours(group.getValue())))
            .sorted(Comparator.comparingDouble(Sized::nodeHours).reversed())
            .limit(MAX_GROUPS)
            .collect(Collectors.toMap(Sized::name, Sized::jobs));
    meeting = new Meeting(exposure, judged.values());
    suspects = new Suspects(exposure, judged);
    suspectNames = suspects.names();
    bar = Evidence.bar(judged.size());
  }

  /** The likeliest aggressor comes first. Jobs whose trait is unknown are in no group. */
  public static List<Standing> by(Trait trait, Exposure exposure) {
    Map<String, IntList> groups = new HashMap<>();
    for (int job = 0; job < exposure.jobs().size(); job++) {
      String name = trait.of(exposure.layout(), job);
      if (name != null) {
        groups.computeIfAbsent(name, first -> new IntArrayList(1)).add(job);
      }
    }
    Who who = new Who(exposure, groups);
    List<Ranked> ranked = new ArrayList<>();
    groups.forEach((name, jobs) -> ranked.add(who.rank(name, jobs)));
    ranked.sort(ORDER);
    return ranked.stream().map(Ranked::standing).toList();
  }

  private Ranked rank(String name, IntList jobs) {
    Optional<Evidence> meets = judged.containsKey(name) ? meeting.of(jobs) : Optional.empty();
    Optional<Evidence> goesWith = suspects.evidence(name);
    Optional<String> beside = suspects.beside(name);
    double meetsZ = meets.map(Evidence::z).orElse(0.0);
    double nodeHours = nodeHours(jobs);
    Standing standing =
        new Standing(
            name,
            jobs.size(),
            nodeHours,
            allNodeHours == 0 ? 0 : nodeHours / allNodeHours,
            (int) jobs.intStream().filter(job -> exposure.met(job).events() > 0).count(),
            jobs.intStream().mapToLong(job -> exposure.met(job).events()).sum(),
            meets.map(Evidence::ratio).orElse(null),
            goesWith.map(Evidence::ratio).orElse(null),
            meetsZ >= bar,
            suspectNames.contains(name),
            beside.orElse(null),
            beside.filter(suspect -> suspects.couldStandFor(name, suspect)).isPresent());
    int tier =
        standing.suspect()
            ? suspectNames.indexOf(name)
            : suspectNames.size() + (meets.isPresent() || goesWith.isPresent() ? 0 : 1);
    return new Ranked(standing, tier, meetsZ + goesWith.map(Evidence::z).orElse(0.0));
  }

  private double nodeHours(IntList jobs) {
    return jobs.intStream().mapToDouble(job -> exposure.jobs().get(job).nodeHours()).sum();
  }
}
