package weft.source.darshan;

import java.util.HashMap;
import java.util.Map;
import weft.table.Api;

/** What DXT saw of each record, so that a profile row can say whether its calls are traced. */
final class TracedTotals {
  record Sum(long calls, long timeNs, long bytes) {
    static final Sum NONE = new Sum(0, 0, 0);

    Sum plus(Sum other) {
      return new Sum(calls + other.calls, timeNs + other.timeNs, bytes + other.bytes);
    }
  }

  private record Key(Api api, boolean write, long file, long rank) {}

  private final Map<Key, Sum> sums = new HashMap<>();

  /** DXT has a record for each rank even where the counters have one for all. */
  void add(Api api, boolean write, long file, int rank, Sum sum) {
    if (sum.calls() > 0) {
      sums.merge(new Key(api, write, file, rank), sum, Sum::plus);
      sums.merge(new Key(api, write, file, FileRecord.ALL_RANKS), sum, Sum::plus);
    }
  }

  Sum of(Api api, boolean write, long file, long rank) {
    return sums.getOrDefault(new Key(api, write, file, rank), Sum.NONE);
  }
}
