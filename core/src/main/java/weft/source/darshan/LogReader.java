package weft.source.darshan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import weft.table.Api;
import weft.table.RowSink;
import weft.units.Human;

/** Reads the regions of one log. Each stands alone: damage to one costs none of the others. */
final class LogReader {
  private final String name;
  private final Header header;
  private final Job job;
  private final RowSink sink;
  private final Doubts doubts = new Doubts();
  private final List<Header.Slot> unread;

  private interface ModuleReader {
    void read(Fields in, int version) throws IOException;
  }

  LogReader(String name, Header header, Job job, RowSink sink) {
    this.name = name;
    this.header = header;
    this.job = job;
    this.sink = sink;
    this.unread = new ArrayList<>(header.slots());
  }

  void read() {
    warnOfGaps();
    Names names = readNames();
    Dxt dxt = readTraces(names);
    Counters counters = new Counters(job, names, dxt.totals(), sink, doubts);
    read(Module.MPIIO, Layout.MPIIO, counters);
    read(Module.POSIX, Layout.POSIX, counters);
    read(Module.STDIO, Layout.STDIO, counters);
    read(Module.HEATMAP, Heatmaps.NEWEST_VERSION, (in, v) -> Heatmaps.read(in, job, sink, doubts));
    job.write(dxt.hosts(), sink);
    for (Header.Slot slot : unread) {
      if (slot.module() == null) {
        warn("skipped " + slot.title() + ", which Weft does not know");
      } else if (!slot.region().check().whole()) {
        warn(slot.title() + " is damaged or cut off; Weft does not use it");
      }
    }
    doubts.report(this::warn);
  }

  private void warnOfGaps() {
    if (header.format() > Header.WIDE_FORMAT) {
      warn("the log's format is newer than 3.41, and was read as that");
    }
    if (job.endNs() == null) {
      warn("the log is unfinished: Darshan did not shut down, so it holds only part of the I/O");
    }
    for (Header.Slot slot : header.slots()) {
      if (slot.partial()) {
        warn(
            ("the log is incomplete (partial): %s ran out of memory and dropped records, so what"
                    + " it shows is too low; raise DARSHAN_MODMEM, or MAX_RECORDS in Darshan's"
                    + " configuration")
                .formatted(slot.title()));
      }
    }
  }

  private Names readNames() {
    Names names = new Names();
    Region.Soundness sound = header.names().check();
    boolean whole = sound.whole();
    try (Fields in = header.names().open(sound)) {
      names.read(in, header.format());
    } catch (IOException e) {
      whole = false;
    }
    if (!whole) {
      warn(
          "the names of files are damaged, cut off or too many; read %s, and other files go by id"
              .formatted(Human.count(names.count(), "name")));
    }
    return names;
  }

  private Dxt readTraces(Names names) {
    try (SegmentSorter segments = new SegmentSorter()) {
      Dxt dxt = new Dxt(job, segments, doubts);
      read(Module.DXT_MPIIO, Dxt.MPIIO_VERSION, (in, version) -> dxt.read(in, Api.MPIIO, version));
      read(Module.DXT_POSIX, Dxt.POSIX_VERSION, (in, version) -> dxt.read(in, Api.POSIX, version));
      segments.drain(new CallWriter(names, sink)::add);
      return dxt;
    }
  }

  private void read(Module module, Layout layout, Counters counters) {
    read(module, layout.newestVersion(), (in, version) -> counters.read(in, layout, version));
  }

  private void read(Module module, int newestVersion, ModuleReader reader) {
    Header.Slot slot = header.slot(module).orElse(null);
    if (slot == null || slot.region().length() == 0) {
      return;
    }
    unread.remove(slot);
    if (slot.version() < 1 || slot.version() > newestVersion) {
      warn(
          "skipped %s: it has version %s, and Weft reads 1 to %s"
              .formatted(slot.title(), slot.version(), newestVersion));
      return;
    }
    Region.Soundness sound = slot.region().check();
    long left = sound.bytes();
    try (Fields in = slot.region().open(sound)) {
      try {
        reader.read(in, slot.version());
      } finally {
        left = in.remaining();
      }
      if (!sound.whole()) {
        warnOfDamage(slot, sound.bytes());
      }
    } catch (IOException e) {
      warnOfDamage(slot, sound.bytes() - left);
    }
  }

  private void warnOfDamage(Header.Slot slot, long bytesRead) {
    warn(
        bytesRead == 0
            ? "skipped " + slot.title() + ", which is damaged or cut off"
            : "%s is damaged or cut off; read %s of records and skipped the rest"
                .formatted(slot.title(), Human.bytes((double) bytesRead)));
  }

  private void warn(String message) {
    sink.warn(name + ": " + message);
  }
}
