package weft.source.capture;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.HexFormat;
import weft.table.CounterRow;
import weft.table.RowSink;
import weft.table.TimeRange;

/**
 * Counts Ethernet's pause frames by sender, priority and time bin, and writes them as counters that
 * rise from 0. They belong to a link, and so to no flow.
 */
final class Pauses {
  private static final String DEVICE = "capture";

  private static final int PAUSE = 0x0001;
  private static final int PRIORITY_PAUSE = 0x0101;
  private static final int PAUSE_BYTES = 4;
  private static final int PRIORITY_PAUSE_BYTES = 20;
  private static final int CLASS_MASK = 2;
  private static final int PRIORITIES = 8;

  // After the priorities 0 to 7: the frames of either kind, each counted once.
  private static final int ALL = PRIORITIES;
  private static final int PRIORITY_BITS = 4;
  private static final int BIN_BITS = 10;

  private final TimeBins bins;

  /** By the sender's MAC address, the priority and the bin. */
  private Long2LongOpenHashMap frames = new Long2LongOpenHashMap();

  Pauses(TimeBins bins) {
    this.bins = bins;
  }

  /** Whether a MAC control frame with this body is a whole pause frame. */
  static boolean isPause(byte[] bytes, int at, int end) {
    int opcode = at + PAUSE_BYTES <= end ? Bytes.u16(bytes, at) : 0;
    return opcode == PAUSE || (opcode == PRIORITY_PAUSE && at + PRIORITY_PAUSE_BYTES <= end);
  }

  void add(Packet packet) {
    while (!bins.include(packet.timeNs)) {
      widen();
    }
    count(packet, ALL);
    if (Bytes.u16(packet.bytes, packet.payloadStart) == PRIORITY_PAUSE) {
      int mask = Bytes.u16(packet.bytes, packet.payloadStart + CLASS_MASK);
      for (int priority = 0; priority < PRIORITIES; priority++) {
        if ((mask >> priority & 1) != 0) {
          count(packet, priority);
        }
      }
    }
  }

  void write(TimeRange span, RowSink sink) {
    long[] keys = frames.keySet().toLongArray();
    Arrays.sort(keys);
    long total = 0;
    long writtenNs = 0;
    for (int i = 0; i < keys.length; i++) {
      long series = keys[i] >>> BIN_BITS;
      if (i == 0 || series != keys[i - 1] >>> BIN_BITS) {
        total = 0;
        writtenNs = span.startNs();
        sink.add(row(series, writtenNs, 0));
      }
      if (bins.startNs(bin(keys[i]), span) > writtenNs) {
        sink.add(row(series, bins.startNs(bin(keys[i]), span), total));
      }
      total += frames.get(keys[i]);
      writtenNs = Math.min(bins.endNs(bin(keys[i])), span.endNs() + 1);
      sink.add(row(series, writtenNs, total));
    }
  }

  private void count(Packet packet, int priority) {
    frames.addTo(key(packet.sourceLow << PRIORITY_BITS | priority, bins.of(packet.timeNs)), 1);
  }

  private void widen() {
    bins.widen();
    Long2LongOpenHashMap wider = new Long2LongOpenHashMap();
    for (Long2LongMap.Entry entry : frames.long2LongEntrySet()) {
      long key = entry.getLongKey();
      wider.addTo(key(key >>> BIN_BITS, bin(key) >> 1), entry.getLongValue());
    }
    frames = wider;
  }

  /** Sorts by series, then by bin. */
  private static long key(long series, int bin) {
    return series << BIN_BITS | (bin + TimeBins.MOST);
  }

  private static int bin(long key) {
    return ((int) key & ((1 << BIN_BITS) - 1)) - TimeBins.MOST;
  }

  private static CounterRow row(long series, long timeNs, long value) {
    String mac =
        HexFormat.of().toHexDigits(series >>> PRIORITY_BITS, 12).replaceAll("..(?!$)", "$0:");
    long priority = series & ((1 << PRIORITY_BITS) - 1);
    String name = priority == ALL ? "pause_frames" : "pause_frames_priority_" + priority;
    return new CounterRow(mac, DEVICE, name, timeNs, value);
  }
}
