package weft.source.darshan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Map;
import weft.table.Api;
import weft.table.IoBinRow;
import weft.table.RowSink;

/** Reads the HEATMAP module: for each rank and layer, the bytes moved in equal bins of time. */
final class Heatmaps {
  static final int NEWEST_VERSION = 1;

  private static final int HEAD_BYTES = 48;

  /** Darshan keeps at most 200. */
  private static final int MAX_BINS = 1 << 16;

  /** A record's id is a hash of its name, so these hold even where the names are lost. */
  private static final Map<Long, Api> LAYERS =
      Map.of(
          Long.parseUnsignedLong("16592106915301738621"),
          Api.POSIX,
          3668870418325792824L,
          Api.MPIIO,
          3989511027826779520L,
          Api.STDIO);

  private Heatmaps() {}

  static void read(Fields in, Job job, RowSink sink, Doubts doubts) throws IOException {
    while (in.remaining() > 0) {
      ByteBuffer head = in.next(HEAD_BYTES);
      Api api = LAYERS.get(head.getLong());
      long rank = head.getLong();
      double widthS = head.getDouble();
      long bins = head.getLong();
      if (bins < 0 || bins > MAX_BINS) {
        throw new IOException("not a number of bins");
      }
      LongBuffer written = in.next((int) bins * Long.BYTES).asLongBuffer();
      LongBuffer read = in.next((int) bins * Long.BYTES).asLongBuffer();
      if (!job.has(rank) || !Job.isStretch(0, widthS * (double) bins)) {
        doubts.count(Doubts.Kind.IMPOSSIBLE);
      } else if (api != null) {
        for (int bin = 0; bin < bins; bin++) {
          long bytesRead = Math.max(0, read.get(bin));
          long bytesWritten = Math.max(0, written.get(bin));
          if (bytesRead > 0 || bytesWritten > 0) {
            long startNs = job.epochNs(bin * widthS);
            long endNs = withinJob(job, startNs, job.epochNs((bin + 1) * widthS));
            sink.add(
                new IoBinRow((int) rank, startNs, endNs, api.label(), bytesRead, bytesWritten));
          }
        }
      }
    }
  }

  /** The last bin ends with the job. */
  private static long withinJob(Job job, long startNs, long endNs) {
    Long jobEndNs = job.endNs();
    return jobEndNs != null && jobEndNs > startNs ? Math.min(endNs, jobEndNs) : endNs;
  }
}
