package weft.merge;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An external merge sort of records of longs, by their leading fields.
 *
 * <p>The first two fields name a group and come in any order, so a chunk is radix-sorted by those
 * of their bits that vary. The records of a group come nearly in order, which leaves the comparison
 * sort after it about one comparison for each. Memory is one chunk, and a small buffer for each
 * chunk while merging.
 */
final class Sorter implements AutoCloseable {
  static final int CHUNK_RECORDS = 1 << 18;
  private static final int GROUP_FIELDS = 2;
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;
  private static final int GATHER_RECORDS = 256;
  private static final int MERGE_BYTES = 8 << 20;
  private static final int MIN_BUFFER_BYTES = 1 << 10;

  private final Spool spool;
  private final int width;
  private final int keyFields;
  private final int chunkRecords;
  private final List<Spool.Segment> segments = new ArrayList<>();
  private long[] chunk = {};
  private int[] order = {};
  private int[] spare = {};
  private int size;

  Sorter(Path scratch, int width, int keyFields, int chunkRecords) {
    spool = new Spool(scratch, width);
    this.width = width;
    this.keyFields = keyFields;
    this.chunkRecords = chunkRecords;
  }

  /** Copies the record. */
  void add(long[] record) {
    if (size == chunkRecords) {
      spill();
    }
    if (size * width == chunk.length) {
      chunk = Arrays.copyOf(chunk, Math.min(chunkRecords, Math.max(64, size * 8)) * width);
    }
    System.arraycopy(record, 0, chunk, size++ * width, width);
  }

  /** All records so far, in order. */
  Cursor sorted() {
    if (size > 0) {
      spill();
    }
    chunk = new long[0];
    order = new int[0];
    spare = order;
    return new Cursor();
  }

  @Override
  public void close() {
    spool.close();
  }

  private void spill() {
    if (order.length < size) {
      order = new int[size];
      spare = new int[size];
    }
    Arrays.setAll(order, i -> i * width);
    for (int field = GROUP_FIELDS - 1; field >= 0; field--) {
      radixSort(field);
    }
    System.arraycopy(order, 0, spare, 0, size);
    IntArrays.mergeSort(order, 0, size, (a, b) -> compare(chunk, a, chunk, b), spare);
    writeInOrder();
    segments.add(spool.endSegment());
    size = 0;
  }

  /** Copies a few records together before encoding them, so that their cache misses overlap. */
  private void writeInOrder() {
    long[] gathered = new long[GATHER_RECORDS * width];
    for (int first = 0; first < size; first += GATHER_RECORDS) {
      int count = Math.min(GATHER_RECORDS, size - first);
      for (int i = 0; i < count; i++) {
        System.arraycopy(chunk, order[first + i], gathered, i * width, width);
      }
      for (int i = 0; i < count; i++) {
        spool.add(gathered, i * width);
      }
    }
  }

  private void radixSort(int field) {
    long varying = 0;
    for (int i = 0; i < size; i++) {
      varying |= chunk[i * width + field] ^ chunk[field];
    }
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      sortByDigit(field, shift);
      varying &= ~((long) DIGIT_MASK << shift);
    }
  }

  private void sortByDigit(int field, int shift) {
    int[] starts = new int[DIGIT_MASK + 2];
    for (int i = 0; i < size; i++) {
      starts[digit(chunk[i * width + field], shift) + 1]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    int[] sorted = spare;
    for (int i = 0; i < size; i++) {
      sorted[starts[digit(chunk[order[i] + field], shift)]++] = order[i];
    }
    spare = order;
    order = sorted;
  }

  private static int digit(long value, int shift) {
    return (int) ((value ^ Long.MIN_VALUE) >>> shift) & DIGIT_MASK;
  }

  private int compare(long[] a, int atA, long[] b, int atB) {
    for (int field = 0; field < keyFields; field++) {
      if (a[atA + field] != b[atB + field]) {
        return a[atA + field] < b[atB + field] ? -1 : 1;
      }
    }
    return 0;
  }

  /** Merges the sorted chunks through a binary heap whose top is the current record. */
  final class Cursor {
    private final Spool.Reader[] heap = new Spool.Reader[segments.size()];
    private int live;

    private Cursor() {
      for (Spool.Segment segment : segments) {
        int share = Math.max(MIN_BUFFER_BYTES, MERGE_BYTES / segments.size());
        Spool.Reader reader = spool.read(segment, Math.min(Spool.BUFFER_BYTES, share));
        if (reader.next()) {
          heap[live++] = reader;
        }
      }
      Arrays.sort(heap, 0, live, (a, b) -> compare(a.record, 0, b.record, 0));
    }

    boolean hasRecord() {
      return live > 0;
    }

    /** Valid until {@link #advance}. */
    long[] record() {
      return heap[0].record;
    }

    void advance() {
      Spool.Reader sinking = heap[0].next() ? heap[0] : heap[--live];
      int at = 0;
      for (int child = 1; child < live; child = 2 * at + 1) {
        if (child + 1 < live && precedes(heap[child + 1], heap[child])) {
          child++;
        }
        if (!precedes(heap[child], sinking)) {
          break;
        }
        heap[at] = heap[child];
        at = child;
      }
      heap[at] = sinking;
    }

    private boolean precedes(Spool.Reader a, Spool.Reader b) {
      return compare(a.record, 0, b.record, 0) < 0;
    }
  }
}
