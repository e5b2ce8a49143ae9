package weft.source.capture.mpi;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.BitSet;
import weft.table.MessageKind;

/**
 * Holds messages until their ranks are known, in memory that grows with channels alone. A channel
 * is one direction of one reading of a flow.
 *
 * <p>Each message has a row until the log is full. From then on a row is the total of the messages
 * that share a channel, tag, size and time bin, and the log grows coarser whenever it fills again.
 * Counts and bytes stay exact. Adding a message allocates nothing.
 */
final class MessageLog {
  static final int NO_TAG = Integer.MIN_VALUE;

  /** Takes the rows. {@code timeNs} is that of the earliest message in one. */
  interface Visitor {
    void visit(int channel, long timeNs, MessageKind kind, int tag, long count, long bytes);
  }

  private static final long MAX_MESSAGE_BYTES = 1L << 40;
  private static final MessageKind[] KINDS = MessageKind.values();

  // A row is five longs. Its label holds, from the low end, the tag, the kind and the channel.
  private static final int LABEL = 0;
  private static final int SIZE = 1;
  private static final int TIME = 2;
  private static final int COUNT = 3;
  private static final int BYTES = 4;
  private static final int WIDTH = 5;
  private static final int KIND_SHIFT = 32;
  private static final int KIND_MASK = 7;
  private static final int CHANNEL_SHIFT = 35;
  private static final long TAG_BITS = 0xFFFFFFFFL;

  private static final int FIRST_ROWS = 1024;
  private static final int ROWS_PER_CHANNEL = 16;
  private static final int FINEST_BINS_LOG2 = 16;
  private static final int BINS_WORTH_TAGS = 256;
  private static final int BINS_WORTH_SIZES = 16;
  // Tags from here to -1 name a collective. Lower ones count up operations, as programs' tags may.
  private static final int LAST_NAMED_TAG = -26;
  private static final int UNBINNED = -1;
  private static final int ABSENT = -1;

  private final BitSet discarded = new BitSet();
  private int capacity;
  private int channels;
  private long[] rows = new long[FIRST_ROWS * WIDTH];
  private int size;
  // Open addressing. An entry is a row's number plus one, below the high bits of its hash, which
  // spare a probe the cache miss of looking at the row.
  private int[] index = new int[0];
  private long earliestNs = Long.MAX_VALUE;
  private long latestNs = Long.MIN_VALUE;
  private int binShift = UNBINNED;
  private boolean keepsTags = true;
  private boolean keepsSizes = true;
  private boolean totalsAlone;

  MessageLog(int capacity) {
    this.capacity = capacity;
  }

  /** A log with one row for each channel and kind. */
  static MessageLog ofTotals() {
    MessageLog log = new MessageLog(FIRST_ROWS);
    log.totalsAlone = true;
    log.binShift = Long.SIZE - 1;
    log.rebuild();
    return log;
  }

  static boolean isSize(long bytes) {
    return bytes >= 0 && bytes < MAX_MESSAGE_BYTES;
  }

  int newChannel() {
    return channels++;
  }

  int channels() {
    return channels;
  }

  /** Drops the channel's messages. None may be added to it afterwards. */
  void discard(int channel) {
    discarded.set(channel);
  }

  @SuppressWarnings("EnumOrdinal") // It never leaves this class.
  void add(int channel, long timeNs, MessageKind kind, int tag, long bytes) {
    earliestNs = Math.min(earliestNs, timeNs);
    latestNs = Math.max(latestNs, timeNs);
    if (size == capacity) {
      makeRoom();
    }
    if (size * WIDTH == rows.length) {
      rows = Arrays.copyOf(rows, Math.min(4 * size, capacity) * WIDTH);
    }
    long label = (long) channel << CHANNEL_SHIFT | (long) kind.ordinal() << KIND_SHIFT;
    if (totalsAlone) {
      put(label | (NO_TAG & TAG_BITS), 0, timeNs, 1, bytes);
    } else {
      put(label | (tag & TAG_BITS), bytes, timeNs, 1, bytes);
    }
  }

  void forEach(Visitor visitor) {
    for (int at = 0; at < size * WIDTH; at += WIDTH) {
      long label = rows[at + LABEL];
      if (!discarded.get(channelOf(label))) {
        MessageKind kind = KINDS[(int) (label >>> KIND_SHIFT) & KIND_MASK];
        visitor.visit(
            channelOf(label),
            rows[at + TIME],
            kind,
            (int) label,
            rows[at + COUNT],
            rows[at + BYTES]);
      }
    }
  }

  /** The width of a time bin; 0 unless the log has had to give up detail. */
  long binNs() {
    return binShift == UNBINNED || totalsAlone ? 0 : 1L << binShift;
  }

  boolean keepsTags() {
    return keepsTags;
  }

  boolean keepsSizes() {
    return keepsSizes;
  }

  private void put(long exactLabel, long exactSize, long timeNs, long count, long bytes) {
    long label = keepsTags ? exactLabel : withoutTag(exactLabel);
    long sizeKey = keepsSizes ? exactSize : Long.highestOneBit(exactSize);
    int known = binShift == UNBINNED ? ABSENT : findOrReserve(label, sizeKey, timeNs >> binShift);
    if (known != ABSENT) {
      rows[known + TIME] = Math.min(rows[known + TIME], timeNs);
      rows[known + COUNT] += count;
      rows[known + BYTES] += bytes;
      return;
    }
    int at = size++ * WIDTH;
    rows[at + LABEL] = label;
    rows[at + SIZE] = sizeKey;
    rows[at + TIME] = timeNs;
    rows[at + COUNT] = count;
    rows[at + BYTES] = bytes;
  }

  /** Where the matching row starts. If it is absent, the index points to the next new row. */
  private int findOrReserve(long label, long sizeKey, long bin) {
    int mask = index.length - 1;
    int hash = (int) HashCommon.mix(HashCommon.mix(HashCommon.mix(label) + sizeKey) + bin);
    int slot = hash & mask;
    for (; index[slot] != 0; slot = (slot + 1) & mask) {
      int at = ((index[slot] & mask) - 1) * WIDTH;
      if (((index[slot] ^ hash) & ~mask) == 0
          && rows[at + LABEL] == label
          && rows[at + SIZE] == sizeKey
          && rows[at + TIME] >> binShift == bin) {
        return at;
      }
    }
    index[slot] = (hash & ~mask) | (size + 1);
    return ABSENT;
  }

  /** Frees at least a quarter of the rows, so that the work is constant per message. */
  private void makeRoom() {
    capacity = Math.max(capacity, ROWS_PER_CHANNEL * (channels - discarded.cardinality()));
    if (binShift == UNBINNED || size < capacity) {
      rebuild();
    }
    while (size > capacity - capacity / 4) {
      coarsen();
      rebuild();
    }
  }

  /** Gives up what matters least: fine times, tags, coarse times, and last the exact sizes. */
  private void coarsen() {
    long spanNs = latestNs - earliestNs;
    if (binShift == UNBINNED) {
      binShift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(spanNs) - FINEST_BINS_LOG2);
    } else if (spanNs >>> binShift > (keepsTags ? BINS_WORTH_TAGS : BINS_WORTH_SIZES)) {
      binShift += keepsTags ? 2 : 1;
    } else if (keepsTags) {
      keepsTags = false;
    } else if (keepsSizes) {
      keepsSizes = false;
    } else {
      capacity *= 2;
    }
  }

  /** Puts the rows again, in place: none moves to a later position. */
  private void rebuild() {
    if (binShift != UNBINNED) {
      if (index.length < 2 * capacity) {
        index = new int[HashCommon.nextPowerOfTwo(2 * capacity)];
      }
      Arrays.fill(index, 0);
    }
    int end = size * WIDTH;
    size = 0;
    for (int at = 0; at < end; at += WIDTH) {
      if (!discarded.get(channelOf(rows[at + LABEL]))) {
        put(rows[at + LABEL], rows[at + SIZE], rows[at + TIME], rows[at + COUNT], rows[at + BYTES]);
      }
    }
  }

  private static long withoutTag(long label) {
    int tag = (int) label;
    return tag < 0 && tag >= LAST_NAMED_TAG ? label : (label & ~TAG_BITS) | (NO_TAG & TAG_BITS);
  }

  private static int channelOf(long label) {
    return (int) (label >>> CHANNEL_SHIFT);
  }
}
