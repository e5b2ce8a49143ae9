package weft.exposure;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import weft.faults.Events;
import weft.faults.Places;
import weft.run.Dataset;
import weft.table.EventType;

/**
 * The events of some types that each job met: those on its hosts and routes while it ran, and those
 * that name no place. Jobs are known by their index in {@link #jobs}.
 */
public final class Exposure {
  /** The types that say that the fabric was overloaded, rather than broken. */
  public static final Set<EventType> CONGESTION = Set.of(EventType.CONGESTION, EventType.THROTTLE);

  private static final String ORIGINS =
      """
      SELECT DISTINCT ON (port_id) port_id, node, name, host, port, peer_host FROM places
      ORDER BY port_id
      """;

  private static final String EVENTS =
      """
      SELECT time_ns, port_id FROM placed_events WHERE %s ORDER BY time_ns
      """;

  private static final String READINGS =
      "SELECT type FROM port_readings WHERE %s AND value > 0 LIMIT 1";

  /**
   * The events of the chosen types.
   *
   * @param unplaced those that name no place
   * @param unmapped those at a place that is not in the fabric, nor known to serve a job's host
   */
  public record Census(long events, long unplaced, long unmapped) {}

  private final Layout layout;
  private final Set<EventType> types;
  private final Tally[] met;
  private final List<LikeJobs> likeJobs;
  private final BitSet metEarly = new BitSet();
  private final Timeline timeline;
  private final Census census;
  private final boolean hasSnapshots;

  private Exposure(Dataset data, Layout layout, Set<EventType> types) {
    this.layout = layout;
    this.types = Set.copyOf(types);
    List<Job> jobs = layout.schedule().jobs();
    met = new Tally[jobs.size()];
    timeline = new Timeline(jobs);
    likeJobs = LikeJobs.among(jobs);
    long[] openingNs = new long[jobs.size()];
    likeJobs.forEach(like -> like.members().forEach(job -> openingNs[job] = like.openingNs()));
    List<IntToLongFunction> marks =
        List.of(
            job -> jobs.get(job).startNs(),
            job -> jobs.get(job).startNs() + openingNs[job],
            job -> jobs.get(job).endNs());
    Sweep.Reader reader =
        (job, mark, sofar) -> {
          switch (mark) {
            case 0 -> met[job] = sofar;
            case 1 -> metEarly.set(job, sofar.events() > met[job].events());
            default -> met[job] = sofar.since(met[job]);
          }
        };
    census = sweep(data, layout, types, marks, reader, timeline::hit);
    hasSnapshots = !data.list(String.class, READINGS.formatted(Events.isOneOf(types))).isEmpty();
  }

  public static Exposure of(Dataset data, Set<EventType> types) {
    return of(data, Layout.of(data), types);
  }

  /** For several joins to the same jobs. */
  public static Exposure of(Dataset data, Layout layout, Set<EventType> types) {
    return new Exposure(data, layout, types);
  }

  /** By job: the events at the places that it was to use, in the time just before its start. */
  public static List<Tally> before(
      Dataset data, Layout layout, Set<EventType> types, long lookBackNs) {
    List<Job> jobs = layout.schedule().jobs();
    Tally[] met = new Tally[jobs.size()];
    List<IntToLongFunction> marks =
        List.of(job -> jobs.get(job).startNs() - lookBackNs, job -> jobs.get(job).startNs());
    Sweep.Reader reader =
        (job, mark, sofar) -> met[job] = mark == 0 ? sofar : sofar.since(met[job]);
    sweep(data, layout, types, marks, reader, timeNs -> {});
    return List.of(met);
  }

  public List<Job> jobs() {
    return layout.schedule().jobs();
  }

  public Tally met(int job) {
    return met[job];
  }

  public Layout layout() {
    return layout;
  }

  public Set<EventType> types() {
    return types;
  }

  public Census census() {
    return census;
  }

  List<LikeJobs> likeJobs() {
    return likeJobs;
  }

  /** Within the opening of its {@link LikeJobs}. */
  boolean metEarly(int job) {
    return metEarly.get(job);
  }

  /** Whether counters of these types were read. */
  boolean hasSnapshots() {
    return hasSnapshots;
  }

  Timeline timeline() {
    return timeline;
  }

  private static Census sweep(
      Dataset data,
      Layout layout,
      Set<EventType> types,
      List<IntToLongFunction> marks,
      Sweep.Reader reader,
      LongConsumer hits) {
    Places.addTo(data);
    Spots spots = new Spots(layout);
    List<Origin> origins = data.list(Origin.class, ORIGINS);
    int[] spotOfPort = new int[origins.size() + 1];
    origins.forEach(origin -> spotOfPort[origin.portId()] = spots.locate(origin));
    Sweep sweep = new Sweep(spots, layout.schedule().jobs().size(), marks, reader);
    data.query(
        events -> {
          while (events.next()) {
            long timeNs = events.getLong(1);
            if (sweep.add(timeNs, spotOfPort[events.getInt(2)])) {
              hits.accept(timeNs);
            }
          }
        },
        EVENTS.formatted(Events.isOneOf(types)));
    sweep.finish();
    return sweep.census();
  }
}
