package weft.monitor;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.prometheus.Metric;
import weft.prometheus.Sample;
import weft.prometheus.SeriesTable;
import weft.source.recording.Progress;
import weft.source.recording.TraceTail;

/** Keeps one run's series current: from its raw files while it has them, then from its tables. */
final class WatchedRun {
  private record Tails(TraceTail traces, LiveCounters counters) {}

  private final Path place;
  private final String name;
  private final SeriesTable table;
  private @Nullable Tails tails;
  private @Nullable FileTime tablesRead;
  private boolean restart;

  WatchedRun(Path place, String name, SeriesTable table) {
    this.place = place;
    this.name = name;
    this.table = table;
  }

  /** Whatever was read from a folder that moved meanwhile is void, and read again. */
  void read() {
    Optional<RunFiles> files = RunFiles.locate(place);
    while (files.isPresent() && !readInPlace(files.get())) {
      files = RunFiles.locate(place);
    }
  }

  void forget() {
    table.remove(name);
  }

  private boolean readInPlace(RunFiles files) {
    // Raw files go only once the tables are there, so this order tells that from a new job.
    boolean replaced =
        tails != null && (tails.traces().isReplaced() || tails.counters().isReplaced());
    Optional<FileTime> converted = files.converted();
    try {
      if (converted.isEmpty() && files.exist()) {
        readRawFiles(files, replaced);
      } else if (converted.isPresent() && !converted.get().equals(tablesRead)) {
        readTables(files, converted.get());
      }
    } catch (WeftException e) {
      if (files.exist()) {
        throw e;
      }
    }
    return files.exist();
  }

  private void readRawFiles(RunFiles files, boolean replaced) {
    if (tails == null || replaced) {
      tails = new Tails(new TraceTail(), new LiveCounters());
      tablesRead = null;
      restart = true;
    }
    List<Path> hostFiles = files.hostFiles();
    tails.traces().readOn(hostFiles);
    tails.counters().readOn(hostFiles);
    Instant now = Instant.now();
    boolean running = tails.traces().isRunning(now);
    publish(tails.traces().progress(now), tails.counters().devices(running), running);
  }

  private void readTables(RunFiles files, FileTime converted) {
    StoredTotals totals = StoredTotals.read(files.folder());
    if (!files.exist()) {
      return;
    }
    // A whole job may have come and gone under this name between two scrapes.
    restart |= tails == null || totals.startNs() > tails.traces().lastSeenNs();
    publish(totals.progress(), totals.devices(), false);
    table.seal(name);
    tablesRead = converted;
    tails = null;
  }

  private void publish(Progress progress, List<DeviceTotals> devices, boolean running) {
    List<Sample> samples = new ArrayList<>(List.of(Metric.RUN_RUNNING.of(running ? 1 : 0)));
    samples.addAll(JobSamples.ofHosts(progress));
    devices.forEach(device -> samples.addAll(device.samples()));
    samples.addAll(JobSamples.ofCalls(progress));
    table.update(name, samples, running, restart);
    restart = false;
  }
}
