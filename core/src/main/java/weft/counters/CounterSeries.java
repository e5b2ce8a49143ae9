package weft.counters;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import weft.catalog.Catalog;
import weft.catalog.Signals;
import weft.run.Dataset;
import weft.table.TimeRange;

/**
 * Streams every counter's rate, every gauge and every signal, but for those of single processes.
 * Memory does not grow with time.
 */
public final class CounterSeries {
  private static final String STORED =
      """
      SELECT run, host, device, name, min(time_ns), max(time_ns), max(value)
      FROM counters WHERE NOT starts_with(device, ?) AND %s
      GROUP BY ALL ORDER BY run, host, device, name
      """;

  // A reading names its counter by position in STORED, which spares the driver four strings a row.
  private static final String READINGS =
      """
      WITH stored AS (
        SELECT *,
          (row_number() OVER (ORDER BY run, host, device, name) - 1)::INTEGER AS position,
          dense_rank() OVER (ORDER BY run, host, device)::INTEGER AS device_position
        FROM (SELECT DISTINCT run, host, device, name FROM counters
          WHERE NOT starts_with(device, ?) AND %s))
      SELECT position, time_ns, value FROM counters JOIN stored USING (run, host, device, name)
      ORDER BY device_position, time_ns, position, value
      """;

  private static final String OVERLAPPING =
      """
      run IN (SELECT run FROM counters WHERE %s GROUP BY run
        HAVING max(time_ns) >= %s AND min(time_ns) <= %s)
      """;

  private final List<Stored> stored = new ArrayList<>();
  private final Function<Series, Points> receiver;
  private final List<CounterTrack> counters = new ArrayList<>();
  private final List<SignalTrack> signals = new ArrayList<>();
  // The position in stored of the current device's first counter.
  private int first;

  private CounterSeries(Function<Series, Points> receiver) {
    this.receiver = receiver;
  }

  /**
   * Goes through the devices, ordered by run, host and name. For each it asks {@code receiver}
   * where the points of each series go, sends them interleaved, and ends all these series, signals
   * first, before the next device begins.
   */
  public static void read(Dataset data, Function<Series, Points> receiver) {
    read(data, "true", receiver);
  }

  /**
   * The same, for the runs that can show what went on around this one at some time of the range.
   */
  public static void readAround(
      Dataset data, String run, TimeRange range, Function<Series, Points> receiver) {
    read(
        data,
        OVERLAPPING.formatted(data.sameWorld(run, "run"), range.startNs(), range.endNs()),
        receiver);
  }

  private static void read(Dataset data, String condition, Function<Series, Points> receiver) {
    CounterSeries reader = new CounterSeries(receiver);
    data.forEach(
        Stored.class,
        counter -> reader.stored.add(counter.compact()),
        STORED.formatted(condition),
        Catalog.PROCESS_DEVICE);
    if (reader.stored.isEmpty()) {
      return;
    }
    data.query(
        rows -> {
          while (rows.next()) {
            reader.track(rows.getInt(1)).read(rows.getLong(2), rows.getLong(3));
          }
        },
        READINGS.formatted(condition),
        Catalog.PROCESS_DEVICE);
    reader.endDevice();
  }

  private CounterTrack track(int position) {
    while (position >= first + counters.size()) {
      endDevice();
      beginDevice();
    }
    return counters.get(position - first);
  }

  private void beginDevice() {
    Stored head = stored.get(first);
    List<Stored> own = stored.subList(first, stored.size());
    own = own.stream().takeWhile(head::sameDevice).toList();
    Device device = new Device(head.run(), head.host(), head.device(), cassiniVersion(own));
    Map<String, CounterTrack> byName = new HashMap<>();
    for (Stored counter : own) {
      CounterTrack track = new CounterTrack(device, counter, receiver);
      counters.add(track);
      byName.put(counter.name(), track);
    }
    Signals.of(byName.keySet())
        .forEach(signal -> signals.add(new SignalTrack(device, signal, byName, receiver)));
  }

  private void endDevice() {
    signals.forEach(SignalTrack::end);
    counters.forEach(CounterTrack::end);
    first += counters.size();
    signals.clear();
    counters.clear();
  }

  private static long cassiniVersion(List<Stored> counters) {
    return counters.stream()
        .filter(counter -> counter.name().equals(Signals.CASSINI_VERSION))
        .mapToLong(Stored::highest)
        .findAny()
        .orElse(0);
  }
}
