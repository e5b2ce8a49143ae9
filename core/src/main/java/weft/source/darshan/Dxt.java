package weft.source.darshan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import weft.table.Api;

/** Reads the DXT modules: for each rank and file, every write and then every read. */
final class Dxt {
  /** The newest versions, and the first whose segments name their thread. */
  static final int POSIX_VERSION = 2;

  static final int MPIIO_VERSION = 3;

  private static final int HOST_BYTES = 64;
  private static final long MAX_SEGMENT_BYTES = 1L << 44;

  private final Job job;
  private final SegmentSorter segments;
  private final Doubts doubts;
  private final TracedTotals totals = new TracedTotals();
  private final Map<Integer, String> hosts = new HashMap<>();

  private record Trace(Api api, long file, int rank, boolean hasThreads) {}

  Dxt(Job job, SegmentSorter segments, Doubts doubts) {
    this.job = job;
    this.segments = segments;
    this.doubts = doubts;
  }

  void read(Fields in, Api api, int version) throws IOException {
    boolean hasThreads = version == (api == Api.MPIIO ? MPIIO_VERSION : POSIX_VERSION);
    while (in.remaining() > 0) {
      ByteBuffer head = in.next(3 * Long.BYTES);
      long file = head.getLong();
      long rank = head.getLong();
      String host = in.text(HOST_BYTES);
      ByteBuffer counts = in.next(2 * Long.BYTES);
      long writes = counts.getLong();
      long reads = counts.getLong();
      if (!job.has(rank) || writes < 0 || reads < 0) {
        throw new IOException("not a DXT record");
      }
      if (!host.isEmpty()) {
        hosts.putIfAbsent((int) rank, host);
      }
      Trace trace = new Trace(api, file, (int) rank, hasThreads);
      readSegments(in, trace, true, writes);
      readSegments(in, trace, false, reads);
    }
  }

  TracedTotals totals() {
    return totals;
  }

  /** By rank. No other module that Weft reads has them. */
  Map<Integer, String> hosts() {
    return hosts;
  }

  private void readSegments(Fields in, Trace trace, boolean write, long count) throws IOException {
    TracedTotals.Sum sum = TracedTotals.Sum.NONE;
    try {
      for (long i = 0; i < count; i++) {
        ByteBuffer fields = in.next((trace.hasThreads() ? 5 : 4) * Long.BYTES);
        long bytes = fields.position(Long.BYTES).getLong();
        double fromS = fields.getDouble();
        double toS = fields.getDouble();
        if (bytes < 0 || bytes > MAX_SEGMENT_BYTES || !Job.isStretch(fromS, toS)) {
          doubts.count(Doubts.Kind.SEGMENT);
          continue;
        }
        long thread = trace.hasThreads() ? fields.getLong() : 0;
        long startNs = job.epochNs(fromS);
        long endNs = job.epochNs(toS);
        boolean mpiio = trace.api() == Api.MPIIO;
        segments.add(
            new Segment(trace.rank(), mpiio, write, trace.file(), thread, startNs, endNs, bytes));
        sum = sum.plus(new TracedTotals.Sum(1, endNs - startNs, bytes));
      }
    } finally {
      totals.add(trace.api(), write, trace.file(), trace.rank(), sum);
    }
  }
}
