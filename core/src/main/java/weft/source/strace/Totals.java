package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.table.Api;
import weft.table.ProfileRow;
import weft.table.RowSink;

/**
 * Sums calls into profile rows, one time bin after another. Bins widen with the trace's age, so the
 * rows grow only with the logarithm of its length.
 */
final class Totals {
  private static final long NARROWEST_BIN_NS = 1_000_000;
  private static final int BINS_PER_AGE = 100;
  private static final int MOST_HELD = 1 << 13;

  /** No call moves more, so that a damaged result cannot overflow a sum. */
  private static final long MOST_BYTES = 1L << 32;

  /** Calls with no duration have rows of their own, to keep them out of the mean. */
  private record Key(
      @Nullable Integer endpoint, String name, @Nullable String file, boolean timed) {
    // The generated ones go through method handles, which take long to become fast.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && Objects.equals(endpoint, key.endpoint)
          && name.equals(key.name)
          && Objects.equals(file, key.file)
          && timed == key.timed;
    }

    @Override
    public int hashCode() {
      return (31 * Objects.hashCode(endpoint) + name.hashCode()) * 31 + Objects.hashCode(file);
    }
  }

  private static final class Sum {
    long calls;
    long timeNs;
    long minNs = Long.MAX_VALUE;
    long maxNs;
    long bytes = ABSENT;
    long startNs = Long.MAX_VALUE;
    long endNs = ABSENT;
  }

  private final RowSink sink;
  private final LongUnaryOperator aligned;
  private final boolean nested;
  private final Map<Key, Sum> sums = new LinkedHashMap<>();
  private long firstNs = ABSENT;
  private long binEndNs;

  Totals(RowSink sink, LongUnaryOperator aligned, boolean nested) {
    this.sink = sink;
    this.aligned = aligned;
    this.nested = nested;
  }

  void add(@Nullable Integer endpoint, Call call, Result result) {
    if (call.startNs >= binEndNs) {
      flush();
      firstNs = firstNs == ABSENT ? call.startNs : firstNs;
      binEndNs = call.startNs + Math.max(NARROWEST_BIN_NS, (call.startNs - firstNs) / BINS_PER_AGE);
    } else if (sums.size() == MOST_HELD) {
      flush();
    }
    Key key = new Key(endpoint, call.syscall.name(), call.file, result.durationNs != ABSENT);
    Sum sum = sums.computeIfAbsent(key, absent -> new Sum());
    long durationNs = Math.max(result.durationNs, 0);
    sum.calls++;
    sum.timeNs += durationNs;
    sum.minNs = Math.min(sum.minNs, durationNs);
    sum.maxNs = Math.max(sum.maxNs, durationNs);
    if (call.syscall.movesData()) {
      sum.bytes =
          Math.max(sum.bytes, 0) + (result.value > MOST_BYTES ? 0 : Math.max(result.value, 0));
    }
    if (call.startNs != ABSENT) {
      sum.startNs = Math.min(sum.startNs, call.startNs);
      sum.endNs = Math.max(sum.endNs, call.startNs + durationNs);
    }
  }

  /** The next file starts its bins afresh. */
  void endFile() {
    flush();
    firstNs = ABSENT;
    binEndNs = 0;
  }

  private void flush() {
    sums.forEach((key, sum) -> sink.add(row(key, sum)));
    sums.clear();
  }

  private ProfileRow row(Key key, Sum sum) {
    return new ProfileRow(
        key.endpoint(),
        sum.endNs == ABSENT ? null : aligned.applyAsLong(sum.startNs),
        sum.endNs == ABSENT ? null : aligned.applyAsLong(sum.endNs),
        Api.SYSCALL.label(),
        key.name(),
        null,
        key.file(),
        sum.calls,
        key.timed() ? sum.timeNs : null,
        key.timed() ? sum.minNs : null,
        key.timed() ? sum.maxNs : null,
        sum.bytes == ABSENT ? null : sum.bytes,
        nested,
        false);
  }
}
