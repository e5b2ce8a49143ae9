package weft.perfetto;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/** What each captured host sent, received and resent, as rates over the packets' time bins. */
final class WireTracks {
  // Captures that were imported one by one have different bins, so each has its own tracks.
  private static final String BINS =
      """
      SELECT e.run, coalesce(host, address, ''), p.source_id, p.start_ns, p.end_ns,
        sum(sent), sum(received), sum(resent)
      FROM (
        SELECT src AS id, source_id, start_ns, end_ns,
          wire_bytes AS sent, 0 AS received, retransmits AS resent FROM packet_stats
        UNION ALL SELECT dst, source_id, start_ns, end_ns, 0, wire_bytes, 0 FROM packet_stats) p
      JOIN endpoints e USING (id)
      WHERE p.end_ns > ? AND p.start_ns <= ? GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4
      """;

  private record Bin(
      String run,
      String host,
      int source,
      long startNs,
      long endNs,
      double sent,
      double received,
      double resent) {
    boolean sharesTracksWith(@Nullable Bin other) {
      return other != null
          && run.equals(other.run)
          && host.equals(other.host)
          && source == other.source;
    }
  }

  private final TraceStream trace;
  private final Layout layout;
  private final List<StepTrack> tracks = new ArrayList<>();
  private @Nullable Bin previous;

  private WireTracks(TraceStream trace, Layout layout) {
    this.trace = trace;
    this.layout = layout;
  }

  static void write(Dataset data, TimeRange range, Layout layout, TraceStream trace) {
    WireTracks wire = new WireTracks(trace, layout);
    data.forEach(Bin.class, wire::add, BINS, range.startNs(), range.endNs());
    wire.tracks.forEach(StepTrack::end);
  }

  private void add(Bin bin) {
    if (!layout.shows(bin.run(), bin.host())) {
      return;
    }
    if (!bin.sharesTracksWith(previous)) {
      tracks.forEach(StepTrack::end);
      tracks.clear();
      tracks.add(track(bin, "RDMA sent", "bytes/s"));
      tracks.add(track(bin, "RDMA received", "bytes/s"));
      tracks.add(track(bin, "RDMA resent", "packets/s"));
    }
    previous = bin;
    double[] amounts = {bin.sent(), bin.received(), bin.resent()};
    for (int i = 0; i < amounts.length; i++) {
      double rate = 1e9 * amounts[i] / (double) (bin.endNs() - bin.startNs());
      tracks.get(i).interval(bin.startNs(), bin.endNs(), rate);
    }
  }

  private StepTrack track(Bin bin, String name, String unit) {
    return new StepTrack(
        trace,
        () -> {
          int uuid = layout.newId();
          trace.counter(layout.hostTrack(bin.run(), bin.host()), uuid, name, unit, "");
          return uuid;
        });
  }
}
