package weft.predict.congestion;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import weft.exposure.Exposure;
import weft.exposure.Job;
import weft.exposure.Tally;
import weft.learn.Feature;
import weft.table.EventType;

/** What is known of a job at a moment. docs/congestion-prediction.md says what each name means. */
final class Features {
  /** The features that need no other job and no event. */
  static final Set<String> OF_REQUEST = Set.of("app", "user", "nodes");

  private static final long HOUR_NS = 3_600_000_000_000L;
  static final long DAY_NS = 24 * HOUR_NS;

  private static final Set<EventType> ERRORS =
      Set.of(
          EventType.LINK_DOWN,
          EventType.LINK_ERROR,
          EventType.LINK_RECOVERY,
          EventType.LANE_DEGRADE,
          EventType.DISCARD,
          EventType.HARDWARE);

  private final Site site;
  private final RecentEvents congestion;
  private final RecentEvents errors;

  Features(Site site) {
    this.site = site;
    congestion = new RecentEvents(site.data(), Exposure.CONGESTION);
    errors = new RecentEvents(site.data(), ERRORS);
  }

  /** Of these jobs, which are in ascending order, each at its start and with its hosts. */
  List<Feature> atStart(int[] jobs) {
    Columns columns = new Columns(jobs.length);
    boolean placed = site.neighbourhoods().kind() != Neighbourhoods.Kind.NONE;
    Replay replay = new Replay(site);
    for (int row = 0; row < jobs.length; row++) {
      Job job = site.jobs().get(jobs[row]);
      replay.advanceToStartOf(jobs[row]);
      describe(columns, row, Request.of(job), replay, job.startNs());
      if (placed) {
        place(columns, row, site.neighbourhoods().of(jobs[row]), replay);
      }
    }
    if (placed) {
      nearby(columns, jobs, "nearby_congestion_1h", Exposure.CONGESTION, HOUR_NS);
      nearby(columns, jobs, "nearby_congestion_24h", Exposure.CONGESTION, DAY_NS);
      nearby(columns, jobs, "nearby_errors_24h", ERRORS, DAY_NS);
    }
    return columns.features();
  }

  /** Of jobs that have no hosts yet, each at its own moment. */
  List<Feature> inQueue(int rows, IntFunction<Request> request, IntToLongFunction timeNs) {
    int[] order = IntStream.range(0, rows).toArray();
    IntArrays.stableSort(
        order, (a, b) -> Long.compare(timeNs.applyAsLong(a), timeNs.applyAsLong(b)));
    Columns columns = new Columns(rows);
    Replay replay = new Replay(site);
    for (int row : order) {
      replay.advanceTo(timeNs.applyAsLong(row));
      describe(columns, row, request.apply(row), replay, timeNs.applyAsLong(row));
    }
    return columns.features();
  }

  private void describe(Columns columns, int row, Request job, Replay replay, long timeNs) {
    History history = replay.history();
    Replay.Company running = replay.everywhere();
    columns.set(row, "app", job.app());
    columns.set(row, "user", job.user());
    columns.set(row, "nodes", job.nodes());
    columns.set(row, "app_history", history.ofApp(job));
    columns.set(row, "user_history", history.ofUser(job));
    columns.set(row, "app_user_history", history.ofAppAndUser(job));
    columns.set(row, "app_size_history", history.ofAppAndSize(job));
    columns.set(row, "machine_history", history.ofMachine());
    columns.set(row, "usual_hours", history.usualHours(job));
    columns.set(row, "running_nodes", (double) replay.runningNodes());
    columns.set(row, "running_app", running.app());
    columns.set(row, "congestion_1h", (double) congestion.before(timeNs, HOUR_NS));
    columns.set(row, "congestion_24h", (double) congestion.before(timeNs, DAY_NS));
    columns.set(row, "minutes_since_congestion", congestion.minutesSinceLast(timeNs));
    columns.set(row, "errors_24h", (double) errors.before(timeNs, DAY_NS));
  }

  private static void place(Columns columns, int row, IntSet neighbourhoods, Replay replay) {
    Replay.Company neighbours = replay.within(neighbourhoods);
    boolean known = !neighbourhoods.isEmpty();
    columns.set(row, "spread", known ? neighbourhoods.size() : Double.NaN);
    columns.set(row, "neighbours", known ? neighbours.jobs() : Double.NaN);
    columns.set(row, "neighbour_app", neighbours.app());
    columns.set(row, "neighbour_history", neighbours.appHistory());
  }

  private void nearby(
      Columns columns, int[] jobs, String name, Set<EventType> types, long lookBackNs) {
    List<Tally> before = Exposure.before(site.data(), site.layout(), types, lookBackNs);
    for (int row = 0; row < jobs.length; row++) {
      Tally tally = before.get(jobs[row]);
      columns.set(row, name, (double) (tally.onHosts() + tally.onRoutes()));
    }
  }
}
