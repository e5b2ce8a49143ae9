package weft.source.darshan;

import weft.table.IoSizeRow;
import weft.table.RowSink;

/** Sums the request sizes of one module's records. */
final class SizeHistogram {
  private static final long KIB = 1 << 10;
  private static final long MIB = 1 << 20;

  /** The largest size of each class but the last. */
  private static final long[] LIMITS = {
    100, KIB, 10 * KIB, 100 * KIB, MIB, 4 * MIB, 10 * MIB, 100 * MIB, 1024 * MIB
  };

  private final Layout layout;
  private final long[] reads = new long[LIMITS.length + 1];
  private final long[] writes = new long[LIMITS.length + 1];

  SizeHistogram(Layout layout) {
    this.layout = layout;
  }

  void add(FileRecord record) {
    add(record, layout.reads(), reads);
    add(record, layout.writes(), writes);
  }

  void write(RowSink sink) {
    for (int i = 0; i < reads.length; i++) {
      if (reads[i] > 0 || writes[i] > 0) {
        long min = i == 0 ? 0 : LIMITS[i - 1] + 1;
        Long max = i < LIMITS.length ? LIMITS[i] : null;
        sink.add(new IoSizeRow(layout.api().label(), min, max, reads[i], writes[i]));
      }
    }
  }

  private static void add(FileRecord record, Layout.Transfers way, long[] classes) {
    if (way.sizes() != Layout.ABSENT) {
      long calls = record.count(way.calls());
      for (int i = 0; i < classes.length; i++) {
        classes[i] += Math.min(calls, record.count(way.sizes() + i));
      }
    }
  }
}
