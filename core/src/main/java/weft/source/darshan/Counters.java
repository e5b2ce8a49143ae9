package weft.source.darshan;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.table.Api;
import weft.table.ProfileRow;
import weft.table.RowSink;

/**
 * Turns the records of the POSIX, MPI-IO and STDIO modules into profile rows. MPI-IO has to come
 * first: what POSIX did to its files is nested.
 */
final class Counters {
  /** Past these, a few sums would overflow: 64 PiB, and a century. */
  private static final long MAX_COUNT = 1L << 56;

  private static final double MAX_SECONDS = 3e9;

  /** Rounding leaves times slightly below zero. */
  private static final double NOTABLY_NEGATIVE_S = -1e-3;

  private final Job job;
  private final Names names;
  private final TracedTotals traced;
  private final RowSink sink;
  private final Doubts doubts;
  private final LongSet openedByMpi = new LongOpenHashSet();
  private final LongSet movedByMpi = new LongOpenHashSet();

  Counters(Job job, Names names, TracedTotals traced, RowSink sink, Doubts doubts) {
    this.job = job;
    this.names = names;
    this.traced = traced;
    this.sink = sink;
    this.doubts = doubts;
  }

  void read(Fields in, Layout layout, int version) throws IOException {
    SizeHistogram sizes = new SizeHistogram(layout);
    try {
      while (in.remaining() > 0) {
        FileRecord record = layout.decode(in.next(layout.recordBytes(version)), version);
        if (record.isStream) {
          doubts.count(Doubts.Kind.STREAM);
        } else if (!isPossible(record, layout)) {
          doubts.count(Doubts.Kind.IMPOSSIBLE);
        } else {
          add(record, layout);
          sizes.add(record);
        }
      }
    } finally {
      sizes.write(sink);
    }
  }

  private boolean isPossible(FileRecord record, Layout layout) {
    Layout.Transfers reads = layout.reads();
    Layout.Transfers writes = layout.writes();
    return (record.rank == FileRecord.ALL_RANKS || job.has(record.rank))
        && Stream.of(reads.timing(), writes.timing(), layout.metadata())
            .allMatch(timing -> Math.abs(record.seconds(timing.seconds())) < MAX_SECONDS)
        && Stream.concat(
                layout.others().stream().flatMap(other -> other.calls().stream()),
                Stream.of(reads, writes)
                    .flatMap(way -> Stream.concat(way.calls().stream(), Stream.of(way.bytes()))))
            .allMatch(position -> record.count(position) < MAX_COUNT);
  }

  private void add(FileRecord record, Layout layout) {
    Api api = layout.api();
    if (api == Api.MPIIO) {
      openedByMpi.add(record.id);
      if (record.count(layout.reads().calls()) + record.count(layout.writes().calls()) > 0) {
        movedByMpi.add(record.id);
      }
    }
    // MPI-IO may read in order to write (data sieving), so either way of it holds both of POSIX.
    boolean nestedData = api == Api.POSIX && movedByMpi.contains(record.id);
    addTransfers(record, api, false, layout.reads(), nestedData);
    addTransfers(record, api, true, layout.writes(), nestedData);

    boolean nested = api == Api.POSIX && openedByMpi.contains(record.id);
    Rows rows = new Rows(record, api, layout.metadata(), nested);
    for (Layout.Counted other : layout.others()) {
      rows.add(other.name(), record.count(other.calls()), null, null, null, false);
    }
    rows.add("metadata", 0, timeNs(record, layout.metadata()), null, null, false);
  }

  /** Where DXT saw only some of the calls, the rest get a row of their own. */
  private void addTransfers(
      FileRecord record, Api api, boolean write, Layout.Transfers way, boolean nested) {
    Rows rows = new Rows(record, api, way.timing(), nested);
    String name = write ? "write" : "read";
    long calls = record.count(way.calls());
    long bytes = record.count(way.bytes());
    long timeNs = timeNs(record, way.timing());
    double longest = way.longest() == Layout.ABSENT ? 0 : record.seconds(way.longest());
    Long maxNs = longest > 0 && longest < MAX_SECONDS ? Math.round(longest * 1e9) : null;
    TracedTotals.Sum seen = traced.of(api, write, record.id, record.rank);
    if (seen.calls() == 0 || seen.calls() >= calls) {
      rows.add(name, calls, timeNs, maxNs, bytes, seen.calls() > 0);
      return;
    }
    long seenNs = Math.min(seen.timeNs(), timeNs);
    long seenBytes = Math.min(seen.bytes(), bytes);
    rows.add(name, seen.calls(), seenNs, null, seenBytes, true);
    rows.add(name, calls - seen.calls(), timeNs - seenNs, maxNs, bytes - seenBytes, false);
  }

  private long timeNs(FileRecord record, Layout.Timing timing) {
    double seconds = record.seconds(timing.seconds());
    if (seconds < NOTABLY_NEGATIVE_S) {
      doubts.count(Doubts.Kind.NEGATIVE_TIME);
    }
    return Math.round(seconds * 1e9);
  }

  /** The rows of one record that share a stretch of time: the whole job's, if it has none. */
  private final class Rows {
    private final @Nullable Integer endpoint;
    private final String api;
    private final String file;
    private final boolean nested;
    private final long startNs;
    private final @Nullable Long endNs;

    Rows(FileRecord record, Api api, Layout.Timing timing, boolean nested) {
      this.endpoint = record.rank == FileRecord.ALL_RANKS ? null : (int) record.rank;
      this.api = api.label();
      this.file = names.of(record.id);
      this.nested = nested;
      double from = Math.max(0, record.seconds(timing.start()));
      double to = record.seconds(timing.end());
      boolean known = to > 0 && Job.isStretch(from, to);
      startNs = known ? job.epochNs(from) : job.startNs();
      endNs = known ? Long.valueOf(job.epochNs(to)) : job.endNs();
    }

    void add(
        String name,
        long calls,
        @Nullable Long timeNs,
        @Nullable Long maxNs,
        @Nullable Long bytes,
        boolean isTraced) {
      if (calls > 0 || (timeNs != null && timeNs != 0) || (bytes != null && bytes > 0)) {
        sink.add(
            new ProfileRow(
                endpoint, startNs, endNs, api, name, null, file, calls, timeNs, null, maxNs, bytes,
                nested, isTraced));
      }
    }
  }
}
