package weft.monitor;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.catalog.Catalog;
import weft.catalog.Counter;
import weft.source.counters.CounterTail;
import weft.table.CounterRow;
import weft.table.Row;
import weft.table.RowSink;

/** The increases of a recording's counters, kept up as the samplers write. */
final class LiveCounters implements RowSink {
  private static final long RATE_WINDOW_NS = 1_000_000_000;

  private record Device(String host, String name) {}

  private record Mark(long timeNs, double amount) {}

  private static final class Track {
    final Counter counter;
    final double scale;
    long value;
    Mark latest;

    // The rate is taken from the older of two marks that lie a window apart.
    Mark older;
    Mark newer;

    Track(CounterRow first) {
      counter = Catalog.counter(first.name());
      scale = counter.scale().doubleValue();
      value = counter.unsigned(first.value());
      latest = new Mark(first.timeNs(), 0);
      older = latest;
      newer = latest;
    }

    void read(CounterRow row) {
      long now = counter.unsigned(row.value());
      long step =
          Long.compareUnsigned(now, value) >= 0
              ? now - value
              : counter.wrapsBetween(value, now) ? (now - value) & counter.allOnes() : now;
      value = now;
      latest = new Mark(row.timeNs(), latest.amount() + (step >= 0 ? step : step + 0x1p64) * scale);
      if (latest.timeNs() - newer.timeNs() >= RATE_WINDOW_NS) {
        older = newer;
        newer = latest;
      }
    }
  }

  private final Map<Path, CounterTail> tails = new HashMap<>();
  private final Map<Device, Map<String, Track>> tracks = new LinkedHashMap<>();

  /** Reads what is new in the counter logs among {@code files}. */
  void readOn(List<Path> files) {
    for (Path file : files) {
      if (file.toString().endsWith(".counters")) {
        tails.computeIfAbsent(file, path -> new CounterTail(path, this)).readOn();
      }
    }
  }

  boolean isReplaced() {
    return tails.values().stream().anyMatch(CounterTail::isReplaced);
  }

  List<DeviceTotals> devices(boolean running) {
    List<DeviceTotals> devices = new ArrayList<>();
    tracks.forEach((device, byName) -> devices.add(totals(device, byName, running)));
    return devices;
  }

  @Override
  public void add(Row row) {
    if (row instanceof CounterRow reading && !reading.device().startsWith(Catalog.PROCESS_DEVICE)) {
      tracks
          .computeIfAbsent(new Device(reading.host(), reading.device()), key -> new HashMap<>())
          .computeIfAbsent(reading.name(), name -> new Track(reading))
          .read(reading);
    }
  }

  /** The sampler's warnings stay with the run, for {@code weft info}. */
  @Override
  public void warn(String message) {}

  private static DeviceTotals totals(Device device, Map<String, Track> byName, boolean running) {
    Map<String, Double> amounts = new HashMap<>();
    Map<String, Double> rates = new HashMap<>();
    byName.forEach(
        (name, track) -> {
          boolean gauge = track.counter.type() == Counter.Type.GAUGE;
          amounts.put(name, gauge ? track.value * track.scale : track.latest.amount());
          double seconds =
              (track.latest.timeNs() - track.older.timeNs()) / JobSamples.NS_PER_SECOND;
          if (running && seconds > 0) {
            rates.put(name, (track.latest.amount() - track.older.amount()) / seconds);
          }
        });
    return new DeviceTotals(device.host(), device.name(), amounts, rates);
  }
}
