package weft.prometheus;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The series of all runs, at most a given number. A counter that finds no room is folded across
 * hosts, or failing that into one series for its metric, so sums stay whole. No counter falls,
 * whatever is reported, until its run is restarted. Safe for use by several threads.
 */
public final class SeriesTable {
  public static final int LEAST_LIMIT = 100;

  /** One series of last resort for each metric, and the server's own. */
  private static final int RESERVED = Metric.values().length + MetricsServer.OWN_SERIES;

  // Of the limit: counters as they are, and with those folded across hosts. Gauges get the rest.
  private static final double EXACT_SHARE = 0.6;
  private static final double COUNTER_SHARE = 0.8;

  /** What is served. {@code folded} counts the series that are only part of another. */
  record View(Map<Series, Double> values, long folded) {}

  private static final class Run {
    final Map<Series, Double> highest = new HashMap<>();
    final Map<Series, Double> served = new HashMap<>();
    List<Sample> gauges = List.of();
    long exact;
    long folded;
    boolean running;
  }

  private final int limit;
  private final int room;

  /** The one that was updated longest ago comes first. */
  private final Map<String, Run> runs = new LinkedHashMap<>();

  private final Map<Series, Double> lastResort = new HashMap<>();
  private int counters;

  public SeriesTable(int limit) {
    this.limit = limit;
    room = limit - RESERVED;
  }

  /**
   * Takes a run's present values. Earlier samples are the first to get a series of their own.
   *
   * @param restart they are of another job than the last ones of this name
   */
  public synchronized void update(
      String name, List<Sample> samples, boolean running, boolean restart) {
    if (restart) {
      remove(name);
    }
    Run known = runs.remove(name);
    Run run = known == null ? new Run() : known;
    run.running = running;
    run.gauges = samples.stream().filter(s -> s.metric().kind != Metric.Kind.COUNTER).toList();
    for (Sample sample : samples) {
      if (sample.metric().kind == Metric.Kind.COUNTER) {
        count(run, Series.of(name, sample), sample.value());
      }
    }
    runs.put(name, run);
  }

  /** Frees what only updates need. The next update of this name must restart it. */
  public synchronized void seal(String name) {
    Run run = runs.get(name);
    if (run != null) {
      run.highest.clear();
    }
  }

  public synchronized void remove(String name) {
    Run run = runs.remove(name);
    counters -= run == null ? 0 : run.served.size();
  }

  int limit() {
    return limit;
  }

  synchronized View view() {
    Map<Series, Double> values = new HashMap<>(lastResort);
    long folded = 0;
    for (Run run : runs.values()) {
      run.served.forEach((series, value) -> values.merge(series, value, Double::sum));
      folded += run.folded;
    }
    List<Map.Entry<String, Run>> runningFirst = new ArrayList<>(runs.entrySet());
    runningFirst.sort(Comparator.comparing(entry -> !entry.getValue().running));
    int left = room - counters;
    for (Map.Entry<String, Run> entry : runningFirst) {
      for (Sample gauge : entry.getValue().gauges) {
        Series series = Series.of(entry.getKey(), gauge);
        boolean fits = left-- > 0;
        values.merge(fits ? series : series.acrossAll(), gauge.value(), gauge.metric()::fold);
        folded += fits ? 0 : 1;
      }
    }
    return new View(values, folded);
  }

  private void count(Run run, Series series, double value) {
    Double before = run.highest.get(series);
    double now = Math.max(before == null ? 0 : before, value);
    run.highest.put(series, now);
    if (before == null && admit(run, series, EXACT_SHARE)) {
      run.exact++;
    } else if (before == null) {
      run.folded++;
    }
    double increase = now - (before == null ? 0 : before);
    if (run.served.containsKey(series)) {
      run.served.merge(series, increase, Double::sum);
    } else if (admit(run, series.acrossHosts(), COUNTER_SHARE)) {
      run.served.merge(series.acrossHosts(), increase, Double::sum);
    } else {
      lastResort.merge(series.acrossAll(), increase, Double::sum);
    }
  }

  private boolean admit(Run run, Series series, double share) {
    if (run.served.containsKey(series)) {
      return true;
    }
    while (counters >= room * share) {
      if (!run.running || !foldOldestEnded()) {
        return false;
      }
    }
    run.served.put(series, 0.0);
    counters++;
    return true;
  }

  /** A job that has ended gives way to one that runs. Prometheus has its history. */
  private boolean foldOldestEnded() {
    for (Run run : runs.values()) {
      if (!run.running && !run.served.isEmpty()) {
        run.served.forEach(
            (series, value) -> lastResort.merge(series.acrossAll(), value, Double::sum));
        counters -= run.served.size();
        run.served.clear();
        run.folded += run.exact;
        run.exact = 0;
        return true;
      }
    }
    return false;
  }
}
