package weft.predict.congestion;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import weft.run.Dataset;
import weft.table.EventType;

/** How many events the whole machine logged, in the whole minutes before a moment. */
final class RecentEvents {
  private static final long MINUTE_NS = 60_000_000_000L;
  private static final String MINUTES =
      """
      SELECT time_ns // 60000000000 AS minute, count(*) FROM events
      WHERE list_contains(string_split(?, ','), type) GROUP BY minute ORDER BY minute
      """;

  private final LongArrayList minutes = new LongArrayList();

  /** By index of {@code minutes}, and one more: the events before it. */
  private final LongArrayList earlier = LongArrayList.of(0);

  RecentEvents(Dataset data, Set<EventType> types) {
    data.query(
        rows -> {
          while (rows.next()) {
            minutes.add(rows.getLong(1));
            earlier.add(earlier.topLong() + rows.getLong(2));
          }
        },
        MINUTES,
        types.stream().map(EventType::label).collect(Collectors.joining(",")));
  }

  long before(long timeNs, long lookBackNs) {
    return earlier.getLong(index(timeNs)) - earlier.getLong(index(timeNs - lookBackNs));
  }

  /** NaN if there was none. */
  float minutesSinceLast(long timeNs) {
    int index = index(timeNs);
    return index == 0 ? Float.NaN : (float) (timeNs / MINUTE_NS - minutes.getLong(index - 1));
  }

  private int index(long timeNs) {
    int at = Arrays.binarySearch(minutes.elements(), 0, minutes.size(), timeNs / MINUTE_NS);
    return at < 0 ? -at - 1 : at;
  }
}
