package weft.parquet;

import java.util.Arrays;

/** Parquet's encodings of integers. */
final class Encodings {
  static final int PLAIN = 0;
  static final int RLE = 3;
  static final int DELTA_BINARY_PACKED = 5;
  static final int RLE_DICTIONARY = 8;

  private static final int BLOCK = 128;
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK = BLOCK / MINIBLOCKS;

  private Encodings() {}

  /** The run-length hybrid, as one run. */
  static void repeated(Bytes out, long value, int count, int width) {
    out.varint((long) count << 1).fixed(value, (width + Byte.SIZE - 1) / Byte.SIZE);
  }

  /**
   * The run-length hybrid, all packed; zstd finds the runs. {@code values} has room to be padded to
   * a multiple of 8.
   */
  static void packed(Bytes out, long[] values, int count, int width) {
    int groups = (count + Byte.SIZE - 1) / Byte.SIZE;
    Arrays.fill(values, count, groups * Byte.SIZE, 0);
    out.varint((long) groups << 1 | 1);
    out.pack(values, 0, groups * Byte.SIZE, width);
  }

  /** Differences wrap around, in 32 bits if {@code narrow}, as the reader's sums will. */
  static void deltas(Bytes out, long[] values, int count, boolean narrow) {
    out.varint(BLOCK).varint(MINIBLOCKS).varint(count).zigzag(count == 0 ? 0 : values[0]);
    long[] deltas = new long[BLOCK];
    int[] widths = new int[MINIBLOCKS];
    for (int first = 1; first < count; first += BLOCK) {
      int size = Math.min(BLOCK, count - first);
      long least = Long.MAX_VALUE;
      for (int i = 0; i < size; i++) {
        long delta = values[first + i] - values[first + i - 1];
        deltas[i] = narrow ? (int) delta : delta;
        least = Math.min(least, deltas[i]);
      }
      Arrays.fill(deltas, size, BLOCK, least);
      out.zigzag(least);
      for (int m = 0; m < MINIBLOCKS; m++) {
        long bits = 0;
        for (int i = m * MINIBLOCK; i < (m + 1) * MINIBLOCK; i++) {
          deltas[i] -= least;
          bits |= deltas[i];
        }
        widths[m] = Long.SIZE - Long.numberOfLeadingZeros(bits);
        out.add(widths[m]);
      }
      for (int m = 0; m < MINIBLOCKS; m++) {
        if (widths[m] > 0) {
          out.pack(deltas, m * MINIBLOCK, MINIBLOCK, widths[m]);
        }
      }
    }
  }
}
