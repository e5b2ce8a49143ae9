package weft.diagnose.time;

import static weft.diagnose.time.Trace.NONE;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.run.Dataset;

/** Matches collectives: the n-th call of one name on one communicator is the same for all ranks. */
final class Turns {
  private record Seat(int comm, int position) {}

  private record Seated(int comm, int position, int endpoint) {}

  /** The calls of one name on one communicator. */
  private record Series(int comm, String name) {}

  /** One rank's calls of a series. */
  private static final class Count {
    /** Those before what the next window sees. */
    long passed;

    long next;
    int window;
  }

  private final Map<Seat, Integer> roots = new HashMap<>();
  private final List<Map<Series, Count>> counts = new ArrayList<>();

  Turns(Dataset data, Trace trace) {
    trace.job.ranks().forEach(rank -> counts.add(new HashMap<>()));
    if (trace.types.stream().anyMatch(type -> type.meets() == CallType.Meets.ROOT)) {
      data.forEach(
          Seated.class,
          one -> roots.put(new Seat(one.comm, one.position), trace.position(one.endpoint)),
          """
          SELECT id, position, endpoint FROM communicators WHERE side IS NULL AND %s
            AND (id, position) IN (SELECT DISTINCT (comm, root) FROM calls WHERE root IS NOT NULL)
          """
              .formatted(trace.job.owns("endpoint")));
    }
  }

  /**
   * The collectives of a window. Windows must come in order.
   *
   * @param nextNs the next window sees the calls that end after this
   */
  Meetings match(int window, Timeline[] lines, long nextNs) {
    Meetings meetings = new Meetings();
    Map<Series, Long2ObjectOpenHashMap<Meeting>> open = new HashMap<>();
    for (Timeline line : lines) {
      for (int call = 0; call < line.size; call++) {
        CallType type = line.type(call);
        if (type.meets() == CallType.Meets.NOBODY) {
          continue;
        }
        Series series = new Series((int) line.get(call, Trace.COMM), type.place().name());
        Count count = counts.get(line.rank).computeIfAbsent(series, first -> new Count());
        if (count.window != window) {
          count.window = window;
          count.next = count.passed;
        }
        long calls = Math.max(1, line.get(call, Trace.COUNT));
        if (calls == 1) {
          var numbered = open.computeIfAbsent(series, first -> new Long2ObjectOpenHashMap<>(1));
          Meeting meeting = numbered.get(count.next);
          if (meeting == null) {
            meeting = new Meeting(series.comm, root(series, line, call));
            numbered.put(count.next, meeting);
          }
          meetings.join(meeting, line, call);
        }
        count.next += calls;
        count.passed += line.endNs[call] <= nextNs ? calls : 0;
      }
    }
    return meetings;
  }

  private int root(Series series, Timeline line, int call) {
    return line.type(call).meets() == CallType.Meets.ROOT
        ? roots.getOrDefault(new Seat(series.comm, (int) line.get(call, Trace.ROOT)), NONE)
        : NONE;
  }
}
