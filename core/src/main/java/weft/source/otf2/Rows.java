package weft.source.otf2;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.table.Api;
import weft.table.CallRow;
import weft.table.ProfileRow;
import weft.table.Row;
import weft.table.RowSink;

/** The second pass over a process: its rows, and the sums of its calls. */
final class Rows implements Outlet {
  /** Sums are written early past this many, as when a process opens millions of files. */
  private static final int MAX_SUMS = 10_000;

  private record Key(
      Api api, String name, @Nullable String site, @Nullable String file, boolean nested) {}

  private static final class Sum {
    long startNs = Long.MAX_VALUE;
    long endNs = Long.MIN_VALUE;
    long calls;
    long timeNs;
    long minNs = Long.MAX_VALUE;
    long maxNs;
    long bytes = Events.NONE;
  }

  private final int endpoint;
  private final RowSink sink;
  private final Map<Key, Sum> sums = new LinkedHashMap<>();

  Rows(int endpoint, RowSink sink) {
    this.endpoint = endpoint;
    this.sink = sink;
  }

  @Override
  public void row(Row row) {
    sink.add(row);
  }

  @Override
  public void call(Call call) {
    long durationNs = call.endNs - call.startNs;
    Region region = call.region;
    sink.add(
        new CallRow(
            endpoint,
            call.thread,
            call.seq,
            call.parent,
            call.doneCall,
            call.startNs,
            durationNs,
            1,
            region.api().label(),
            region.name(),
            call.site,
            call.bytes,
            call.comm,
            call.root,
            call.file,
            call.unfinished));
    if (sums.size() == MAX_SUMS) {
      writeSums();
    }
    Sum sum =
        sums.computeIfAbsent(
            new Key(region.api(), region.name(), call.site, call.file, call.nested),
            key -> new Sum());
    sum.startNs = Math.min(sum.startNs, call.startNs);
    sum.endNs = Math.max(sum.endNs, call.endNs);
    sum.calls++;
    sum.timeNs += durationNs;
    sum.minNs = Math.min(sum.minNs, durationNs);
    sum.maxNs = Math.max(sum.maxNs, durationNs);
    if (call.bytes != null) {
      sum.bytes = Math.max(sum.bytes, 0) + call.bytes;
    }
  }

  void writeSums() {
    sums.forEach(
        (key, sum) ->
            sink.add(
                new ProfileRow(
                    endpoint,
                    sum.startNs,
                    sum.endNs,
                    key.api().label(),
                    key.name(),
                    key.site(),
                    key.file(),
                    sum.calls,
                    sum.timeNs,
                    sum.minNs,
                    sum.maxNs,
                    sum.bytes < 0 ? null : sum.bytes,
                    key.nested(),
                    true)));
    sums.clear();
  }
}
