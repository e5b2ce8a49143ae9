package weft.perfetto;

import java.util.HashMap;
import java.util.Map;
import weft.counters.CounterSeries;
import weft.counters.Device;
import weft.counters.Points;
import weft.counters.Series;
import weft.counters.SeriesSummary;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Puts each device's signals under its host, and its many counters in a group beside them. */
final class CounterTracks {
  private final TraceStream trace;
  private final Layout layout;
  private final TimeRange range;
  private final Map<Device, Integer> groups = new HashMap<>();

  private CounterTracks(TraceStream trace, Layout layout, TimeRange range) {
    this.trace = trace;
    this.layout = layout;
    this.range = range;
  }

  static void write(Dataset data, TimeRange range, Layout layout, TraceStream trace) {
    CounterSeries.read(data, new CounterTracks(trace, layout, range)::points);
  }

  private Points points(Series series) {
    if (!layout.shows(series.device().run(), series.device().host())) {
      return Points.IGNORED;
    }
    StepTrack track = new StepTrack(trace, () -> declare(series));
    return new Points() {
      @Override
      public void add(long startNs, long endNs, double value) {
        if (series.kind() == Series.Kind.GAUGE) {
          if (startNs >= range.startNs() && startNs <= range.endNs()) {
            track.level(startNs, value);
          }
        } else if (endNs > range.startNs() && startNs < range.endNs()) {
          track.interval(startNs, endNs, value);
        }
      }

      @Override
      public void end(SeriesSummary summary) {
        track.end();
      }
    };
  }

  private int declare(Series series) {
    Device device = series.device();
    int host = layout.hostTrack(device.run(), device.host());
    int parent = series.signal() ? host : groups.computeIfAbsent(device, d -> group(host, d));
    int uuid = layout.newId();
    // A UI that does not nest tracks sorts them by name, which then puts the signals first.
    String name = device.name() + (series.signal() ? " " : "/") + series.name();
    trace.counter(parent, uuid, name, series.pointUnit(), series.meaning());
    return uuid;
  }

  private int group(int host, Device device) {
    int uuid = layout.newId();
    trace.group(host, uuid, device.name() + " counters");
    return uuid;
  }
}
