package weft.perfetto;

import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Heat maps as rates: what the shown ranks of a source read and wrote through each layer. */
final class IoTracks {
  private static final String BINS =
      """
      SELECT run, source_id, api || ' ' || way, start_ns, end_ns, sum(bytes)::DOUBLE
      FROM io_bins UNPIVOT (bytes FOR way IN (bytes_read AS 'read', bytes_written AS 'written'))
      WHERE end_ns > ? AND start_ns <= ? AND end_ns > start_ns AND endpoint %s
      GROUP BY ALL ORDER BY ALL
      """
          .formatted(Layout.IS_SHOWN);

  private record Bin(String run, int source, String name, long startNs, long endNs, double bytes) {}

  private record Key(String run, int source, String name) {}

  private final TraceStream trace;
  private final Layout layout;
  private @Nullable Key key;
  private @Nullable StepTrack track;

  private IoTracks(TraceStream trace, Layout layout) {
    this.trace = trace;
    this.layout = layout;
  }

  static void write(Dataset data, TimeRange range, Layout layout, TraceStream trace) {
    IoTracks tracks = new IoTracks(trace, layout);
    data.forEach(
        Bin.class, tracks::add, BINS, range.startNs(), range.endNs(), layout.shownEndpoints());
    tracks.endTrack();
  }

  private void add(Bin bin) {
    Key next = new Key(bin.run(), bin.source(), bin.name());
    if (track == null || !next.equals(key)) {
      endTrack();
      key = next;
      track = new StepTrack(trace, () -> declare(next));
    }
    double rate = 1e9 * bin.bytes() / (double) (bin.endNs() - bin.startNs());
    track.interval(bin.startNs(), bin.endNs(), rate);
  }

  private int declare(Key of) {
    int uuid = layout.newId();
    trace.counter(layout.hostTrack(of.run(), ""), uuid, of.name(), "bytes/s", "");
    return uuid;
  }

  private void endTrack() {
    if (track != null) {
      track.end();
    }
  }
}
