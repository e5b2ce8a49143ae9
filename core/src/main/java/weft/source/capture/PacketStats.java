package weft.source.capture;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.Consumer;
import weft.table.TimeRange;

/**
 * Counts packets by flow, time bin, opcode, lane, service level and size class. A cell is a key and
 * its counts, side by side in one array. The bins widen as the capture goes on, so the cells grow
 * in number with the flows and not with the packets.
 */
final class PacketStats {
  /** A cell, for reading. {@code lane} may be {@link Packet#UNKNOWN}. */
  record Cell(
      int flow,
      long startNs,
      long endNs,
      Opcode opcode,
      int lane,
      int serviceLevel,
      int sizeClass,
      Counts counts) {}

  record Counts(
      long packets,
      long wireBytes,
      long retransmits,
      long naks,
      long rnrNaks,
      long ecnMarked,
      long cnps) {}

  // The key's fields, from its low bits up: bin (signed), size, level, lane + 1, opcode, flow.
  private static final int BIN_BITS = 10;
  private static final long BIN_MASK = (1 << BIN_BITS) - 1;
  private static final int SIZE_AT = BIN_BITS;
  private static final int LEVEL_AT = SIZE_AT + 5;
  private static final int LANE_AT = LEVEL_AT + 6;
  private static final int OPCODE_AT = LANE_AT + 5;
  private static final int FLOW_AT = OPCODE_AT + 8;

  private static final int KEY = 0;
  private static final int PACKETS = 1;
  private static final int BYTES = 2;
  private static final int RETRANSMITS = 3;
  private static final int NAKS = 4;
  private static final int RNR_NAKS = 5;
  private static final int MARKED = 6;
  private static final int SLOTS = 7;

  // Resolution in time gives way to size: down to FEW_BINS past the first two limits, and
  // altogether past the last.
  private static final int PACKETS_PER_CELL = 8;
  private static final int MANY_CELLS = 1 << 17;
  private static final int TOO_MANY_CELLS = 1 << 19;
  private static final int FEW_BINS = 32;

  private static final int RECENT = 1 << 12;

  /**
   * Guesses at where cells are, by a hash of the key: few enough to stay in the processor's cache.
   */
  private final int[] recent = new int[RECENT];

  private final TimeBins bins;
  private final Long2IntOpenHashMap index = new Long2IntOpenHashMap();
  private long[] cells = new long[1024 * SLOTS];
  private int used;
  private long packets;

  PacketStats(TimeBins bins) {
    this.bins = bins;
    index.defaultReturnValue(-1);
  }

  void add(int flow, Packet packet, boolean resent) {
    while (!bins.include(packet.timeNs) || isTooFine(MANY_CELLS)) {
      widen();
    }
    int sizeClass = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(packet.wireBytes, 1) - 1);
    int cell =
        recentCell(
            (long) flow << FLOW_AT
                | (long) packet.opcode.code() << OPCODE_AT
                | (long) (packet.lane + 1) << LANE_AT
                | (long) packet.serviceLevel << LEVEL_AT
                | (long) sizeClass << SIZE_AT
                | (bins.of(packet.timeNs) & BIN_MASK));
    packets++;
    cells[cell + PACKETS]++;
    cells[cell + BYTES] += Math.max(packet.wireBytes, 0);
    cells[cell + RETRANSMITS] += resent ? 1 : 0;
    cells[cell + NAKS] += packet.isNak() ? 1 : 0;
    cells[cell + RNR_NAKS] += packet.isRnrNak() ? 1 : 0;
    cells[cell + MARKED] += packet.congested ? 1 : 0;
  }

  void forEach(TimeRange span, Consumer<Cell> action) {
    while (isTooFine(packets / PACKETS_PER_CELL)) {
      widen();
    }
    for (int cell = 0; cell < used; cell += SLOTS) {
      long key = cells[cell + KEY];
      Opcode opcode = Opcode.of(field(key, OPCODE_AT, FLOW_AT));
      action.accept(
          new Cell(
              (int) (key >>> FLOW_AT),
              bins.startNs(bin(key), span),
              bins.endNs(bin(key)),
              opcode,
              field(key, LANE_AT, OPCODE_AT) - 1,
              field(key, LEVEL_AT, LANE_AT),
              1 << field(key, SIZE_AT, LEVEL_AT),
              counts(cell, opcode)));
    }
  }

  private Counts counts(int cell, Opcode opcode) {
    return new Counts(
        cells[cell + PACKETS],
        cells[cell + BYTES],
        cells[cell + RETRANSMITS],
        cells[cell + NAKS],
        cells[cell + RNR_NAKS],
        cells[cell + MARKED],
        opcode.isCnp() ? cells[cell + PACKETS] : 0);
  }

  /** Two bins may be left, one on each side of the first frame. */
  private boolean isTooFine(long wantedCells) {
    return (index.size() > wantedCells && bins.count() > FEW_BINS)
        || (index.size() > TOO_MANY_CELLS && bins.count() > 2);
  }

  private int recentCell(long key) {
    int slot = (int) HashCommon.murmurHash3(key) & (RECENT - 1);
    if (recent[slot] >= used || cells[recent[slot] + KEY] != key) {
      recent[slot] = cell(key);
    }
    return recent[slot];
  }

  private int cell(long key) {
    int cell = index.get(key);
    if (cell < 0) {
      if (used == cells.length) {
        cells = Arrays.copyOf(cells, used + used / SLOTS / 2 * SLOTS);
      }
      cell = used;
      used += SLOTS;
      cells[cell + KEY] = key;
      index.put(key, cell);
    }
    return cell;
  }

  /** In place: a cell never moves to a later one. */
  private void widen() {
    bins.widen();
    index.clear();
    int before = used;
    used = 0;
    for (int old = 0; old < before; old += SLOTS) {
      long key = cells[old + KEY];
      int cell = cell((key & ~BIN_MASK) | (bin(key) >> 1 & BIN_MASK));
      for (int slot = PACKETS; slot < SLOTS && cell != old; slot++) {
        cells[cell + slot] += cells[old + slot];
        cells[old + slot] = 0;
      }
    }
  }

  private static int bin(long key) {
    return (int) key << (Integer.SIZE - BIN_BITS) >> (Integer.SIZE - BIN_BITS);
  }

  private static int field(long key, int from, int to) {
    return (int) (key >>> from) & ((1 << (to - from)) - 1);
  }
}
