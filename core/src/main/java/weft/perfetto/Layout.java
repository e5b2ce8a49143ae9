package weft.perfetto;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.hosts.HostNames;
import weft.hosts.RankSet;
import weft.run.Dataset;
import weft.topology.SwitchNames;

/**
 * Names and numbers the tracks, and declares each when it is first used. The ids are made up, as
 * real ones repeat across hosts; Perfetto shows threads in their order.
 */
final class Layout {
  /** In place of a thread, the lane for calls that have totals only. */
  static final int TOTALS = Integer.MAX_VALUE;

  /** In place of an endpoint, for totals that are summed over ranks. */
  static final int ALL_RANKS = -1;

  /** Tests {@code endpoint} against the parameter that {@link #shownEndpoints} gives. */
  static final String IS_SHOWN = "IN (SELECT unnest(?::INTEGER[]))";

  private static final int FIRST_ID = 100;
  private static final String LANES =
      """
      WITH lanes AS (
        SELECT DISTINCT run, endpoint, thread FROM calls
        UNION SELECT DISTINCT run, coalesce(endpoint, ?), ? FROM profile WHERE NOT traced)
      SELECT coalesce(id, endpoint), thread, coalesce(e.run, lanes.run), coalesce(host, ''),
        job, rank, coalesce(program, address), pid
      FROM lanes FULL JOIN endpoints e ON id = endpoint
      """;

  /** A thread of an endpoint; one with nothing to draw has none. */
  private record Lane(
      int endpoint,
      @Nullable Integer thread,
      String run,
      String host,
      @Nullable String job,
      @Nullable Integer rank,
      @Nullable String label,
      @Nullable Integer pid) {
    Host place() {
      return new Host(run, host);
    }
  }

  private record Host(String run, String name) {}

  private record LaneKey(int endpoint, @Nullable Integer thread) {}

  private record Numbered(Lane lane, int tid) {}

  private static final Comparator<Lane> ORDER =
      Comparator.comparing(Lane::run, HostNames.ORDER)
          .thenComparing(Lane::host, HostNames.ORDER)
          .thenComparing(lane -> lane.rank() == null)
          .thenComparing(lane -> Objects.requireNonNullElse(lane.job(), ""))
          .thenComparing(lane -> Objects.requireNonNullElse(lane.rank(), 0))
          .thenComparing(Lane::endpoint)
          .thenComparing(lane -> Objects.requireNonNullElse(lane.thread(), 0));

  private final TraceStream trace;
  private final SwitchNames switches;
  private final boolean everyHost;
  private final boolean severalRuns;
  private final Map<String, Set<String>> jobsByRun = new HashMap<>();
  private final Map<Integer, Integer> ranks = new HashMap<>();
  private final Map<Host, Integer> pids = new HashMap<>();
  private final Map<LaneKey, Numbered> lanes = new HashMap<>();
  private final Set<Host> declared = new HashSet<>();
  private int nextId = FIRST_ID;

  Layout(Dataset data, @Nullable RankSet wanted, TraceStream trace) {
    this.trace = trace;
    switches = new SwitchNames(data);
    everyHost = wanted == null;
    severalRuns = data.manifests().size() > 1;
    List<Lane> all = data.list(Lane.class, LANES, ALL_RANKS, TOTALS);
    for (Lane lane : all.stream().sorted(ORDER).toList()) {
      Integer rank = lane.rank();
      if (rank != null) {
        ranks.put(lane.endpoint(), rank);
        jobsByRun
            .computeIfAbsent(lane.run(), run -> new HashSet<>())
            .add(String.valueOf(lane.job()));
      }
      if (wanted == null || (rank != null && wanted.contains(rank))) {
        pids.computeIfAbsent(lane.place(), host -> newId());
        lanes.put(new LaneKey(lane.endpoint(), lane.thread()), new Numbered(lane, newId()));
      }
    }
    if (wanted != null && lanes.isEmpty()) {
      String present = ranks.isEmpty() ? "no ranks" : RankSet.of(ranks.values()).describe(4);
      throw new WeftException("--ranks " + wanted + " leaves nothing: the input has " + present);
    }
  }

  int newId() {
    return nextId++;
  }

  /** A list for {@link #IS_SHOWN}. */
  String shownEndpoints() {
    return lanes.keySet().stream()
        .map(lane -> String.valueOf(lane.endpoint()))
        .distinct()
        .collect(Collectors.joining(",", "[", "]"));
  }

  boolean shows(String run, String host) {
    return everyHost || pids.containsKey(new Host(run, host));
  }

  @Nullable Integer rank(int endpoint) {
    return ranks.get(endpoint);
  }

  /** The track of a host, whose name is empty if unknown. */
  int hostTrack(String run, String name) {
    Host host = new Host(run, name);
    int pid = pids.computeIfAbsent(host, key -> newId());
    if (declared.add(host)) {
      trace.process(
          pid,
          (severalRuns ? run + ": " : "") + (name.isEmpty() ? "unknown host" : switches.of(name)));
    }
    return pid;
  }

  /** Declares a lane. Call it once for each. */
  SliceWriter open(int endpoint, int thread) {
    Numbered numbered = find(endpoint, thread);
    Lane lane = numbered.lane();
    String part = thread == TOTALS ? " totals" : thread == 0 ? "" : " thread " + thread;
    trace.thread(hostTrack(lane.run(), lane.host()), numbered.tid(), name(lane) + part);
    return new SliceWriter(trace, numbered.tid());
  }

  /** A counter that goes with an endpoint's totals. */
  StepTrack totalsCounter(int endpoint, String name, String unit) {
    Lane lane = find(endpoint, TOTALS).lane();
    return new StepTrack(
        trace,
        () -> {
          int uuid = newId();
          trace.counter(
              hostTrack(lane.run(), lane.host()), uuid, name(lane) + " " + name, unit, "");
          return uuid;
        });
  }

  private Numbered find(int endpoint, int thread) {
    return Objects.requireNonNull(lanes.get(new LaneKey(endpoint, thread)));
  }

  private String name(Lane lane) {
    if (lane.rank() != null) {
      boolean severalJobs = jobsByRun.getOrDefault(lane.run(), Set.of()).size() > 1;
      return "rank " + lane.rank() + (severalJobs && lane.job() != null ? " of " + lane.job() : "");
    }
    if (lane.endpoint() == ALL_RANKS) {
      return "all ranks";
    }
    String label = Objects.requireNonNullElse(lane.label(), "endpoint " + lane.endpoint());
    return lane.pid() == null ? label : label + " (pid " + lane.pid() + ")";
  }
}
