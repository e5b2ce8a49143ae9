package weft.source.strace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weft.source.Source;

/**
 * Sorts the files of one folder into executions. Traces are ranks of one job if their names say
 * {@code rank}, or if their names differ only in numbers and they ran at the same time.
 */
final class Grouping {
  private static final Pattern RANK = Pattern.compile("(?i)rank[-_.=]?(\\d{1,7})(?!\\d)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  /** Below this, the numbers of files that each start a program count runs, not processes. */
  private static final long LEAST_USUAL_PID = 100;

  private final String folder;
  private final List<Source> executions = new ArrayList<>();

  private Grouping(String folder) {
    this.folder = folder;
  }

  static List<Source> of(String folder, List<Glance> files) {
    placeAroundMidnight(files);
    List<Trace> traces = new ArrayList<>();
    by(files, Trace::stemOf).forEach(alike -> addTraces(alike, traces));
    Grouping grouping = new Grouping(folder);
    Map<Boolean, List<Trace>> named =
        traces.stream().collect(Collectors.partitioningBy(t -> RANK.matcher(t.name()).find()));
    by(named.getOrDefault(true, List.of()), trace -> withoutNumbers(trace.name()))
        .forEach(grouping::addNamedRanks);
    by(named.getOrDefault(false, List.of()), trace -> withoutNumbers(trace.name()))
        .forEach(grouping::addNumbered);
    return grouping.executions;
  }

  /** Files that begin just after midnight follow those that begin just before it. */
  private static void placeAroundMidnight(List<Glance> files) {
    List<Glance> undated = files.stream().filter(f -> f.stamp == Line.Stamp.TIME_OF_DAY).toList();
    long latestNs = undated.stream().mapToLong(Glance::startNs).max().orElse(0);
    for (Glance file : undated) {
      file.midnightNs = latestNs - file.startNs() > Clock.DAY_NS / 2 ? Clock.DAY_NS : 0;
    }
  }

  private static void addTraces(List<Glance> alike, List<Trace> traces) {
    Map<Boolean, List<Glance>> parts =
        alike.stream()
            .collect(Collectors.partitioningBy(f -> Trace.numberOf(f) >= 0 && !f.hasPids));
    parts.getOrDefault(false, List.of()).forEach(file -> traces.add(Trace.of(file)));
    List<Glance> numbered = parts.getOrDefault(true, List.of());
    LongSummaryStatistics numbers =
        numbered.stream().mapToLong(Trace::numberOf).summaryStatistics();
    String stem = Trace.stemOf(alike.get(0));
    if (numbers.getMin() == 0
        || stem.matches("(?i).*rank")
        || (numbers.getMax() < LEAST_USUAL_PID
            && numbered.stream().allMatch(f -> f.startsProgram))) {
      numbered.forEach(file -> traces.add(Trace.of(file)));
      return;
    }
    // -ff leaves the files of earlier runs where they are.
    for (List<Trace> run : byTime(numbered.stream().map(Trace::of).toList(), false)) {
      traces.add(new Trace(stem, run.stream().flatMap(t -> t.files().stream()).toList(), true));
    }
  }

  /** The other numbers in the names may be hosts and pids, or may count jobs. */
  private void addNamedRanks(List<Trace> alike) {
    Collection<List<Trace>> jobs = List.of(alike);
    if (!hasEachRankOnce(alike)) {
      jobs = by(alike, Grouping::withoutRank);
      boolean namesTell = jobs.size() < alike.size() && jobs.stream().allMatch(Grouping::isWhole);
      if (!namesTell && alike.stream().allMatch(Trace::isDated)) {
        jobs = byTime(alike, true);
      }
    }
    for (List<Trace> job : jobs) {
      if (hasEachRankOnce(job)) {
        addRanks(job, Grouping::rankOf);
      } else {
        job.forEach(trace -> addRanks(List.of(trace), Grouping::rankOf));
      }
    }
  }

  private static boolean hasEachRankOnce(List<Trace> job) {
    return job.stream().map(Grouping::rankOf).distinct().count() == job.size();
  }

  private static boolean isWhole(List<Trace> job) {
    return hasEachRankOnce(job) && job.stream().allMatch(trace -> rankOf(trace) < job.size());
  }

  private void addNumbered(List<Trace> alike) {
    boolean dated = alike.stream().allMatch(Trace::isDated);
    for (List<Trace> job : dated ? byTime(alike, true) : List.of(alike)) {
      Map<Trace, Integer> ranks = countedFromZero(job);
      if (job.size() > 1 && !ranks.isEmpty()) {
        addRanks(job, trace -> ranks.getOrDefault(trace, 0));
      } else if (job.size() > 1 && dated) {
        addRanks(job, job::indexOf);
      } else {
        job.forEach(trace -> executions.add(new LoneTrace(trace)));
      }
    }
  }

  private void addRanks(List<Trace> job, Function<Trace, Integer> rankOf) {
    SortedMap<Integer, Trace> ranks = new TreeMap<>();
    job.forEach(trace -> ranks.put(rankOf.apply(trace), trace));
    executions.add(new RankTraces(folder, ranks));
  }

  /** By the number in their names that runs from 0 without a gap; empty if none does. */
  private static Map<Trace, Integer> countedFromZero(List<Trace> job) {
    for (int place = numbersIn(job.get(0)).size() - 1; place >= 0; place--) {
      Map<Trace, Integer> ranks = new LinkedHashMap<>();
      for (Trace trace : job) {
        ranks.put(trace, numbersIn(trace).get(place));
      }
      if (ranks.values().stream().filter(n -> n < job.size()).distinct().count() == job.size()) {
        return ranks;
      }
    }
    return Map.of();
  }

  /**
   * Splits traces where one starts after the others have ended; with {@code allAtOnce}, after any
   * of them has. Those with no times go with the first.
   */
  private static List<List<Trace>> byTime(List<Trace> traces, boolean allAtOnce) {
    if (traces.size() == 1) {
      return List.of(traces);
    }
    List<List<Trace>> groups = new ArrayList<>();
    Comparator<Trace> order = Comparator.comparing((Trace t) -> !t.isDated());
    long endNs = 0;
    for (Trace trace : traces.stream().sorted(order.thenComparingLong(Trace::startNs)).toList()) {
      boolean later = allAtOnce ? trace.startNs() >= endNs : trace.startNs() > endNs;
      if (groups.isEmpty() || (trace.isDated() && later)) {
        groups.add(new ArrayList<>());
        endNs = trace.endNs();
      }
      groups.get(trace.isDated() ? groups.size() - 1 : 0).add(trace);
      endNs = allAtOnce ? Math.min(endNs, trace.endNs()) : Math.max(endNs, trace.endNs());
    }
    return groups;
  }

  private static int rankOf(Trace trace) {
    return Integer.parseInt(rankIn(trace).group(1));
  }

  private static String withoutRank(Trace trace) {
    return RANK.matcher(trace.name()).replaceFirst("/");
  }

  private static MatchResult rankIn(Trace trace) {
    return RANK.matcher(trace.name()).results().findFirst().orElseThrow();
  }

  private static String withoutNumbers(String name) {
    return NUMBER.matcher(name).replaceAll("/");
  }

  private static List<Integer> numbersIn(Trace trace) {
    return NUMBER.matcher(trace.name()).results().map(n -> Integer.valueOf(n.group())).toList();
  }

  private static <T> Collection<List<T>> by(List<T> items, Function<T, String> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
