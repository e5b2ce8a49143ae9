package weft.diagnose.time;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import weft.WeftException;

/**
 * Sorts rows of numbers into bins in a temporary file, with one block for each bin in memory. A
 * value is stored as its difference from the row before, so a row takes little over a byte for each
 * column.
 */
final class Shelf implements AutoCloseable {
  private static final int BLOCK_BYTES = 1 << 14;
  private static final int MOST_VALUE_BYTES = 10;

  private final class Bin {
    final byte[] block = new byte[BLOCK_BYTES];
    final long[] previous = new long[columns];

    /** The position and the length of each stored block, in turn. */
    final LongArrayList stored = new LongArrayList();

    int length;
    int rows;
  }

  private final int columns;
  private final Bin[] bins;
  private final FileChannel file;

  Shelf(int binCount, int columns) {
    this.columns = columns;
    bins = new Bin[binCount];
    Arrays.setAll(bins, bin -> new Bin());
    try {
      file = FileChannel.open(Files.createTempFile("weft-", ".bins"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void add(int binIndex, long[] row) {
    Bin bin = bins[binIndex];
    if (bin.length + columns * MOST_VALUE_BYTES > BLOCK_BYTES) {
      store(bin);
    }
    int at = bin.length;
    for (int column = 0; column < columns; column++) {
      long step = row[column] - bin.previous[column];
      bin.previous[column] = row[column];
      long rest = (step << 1) ^ (step >> 63);
      for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
        bin.block[at++] = (byte) (rest | 0x80);
      }
      bin.block[at++] = (byte) rest;
    }
    bin.length = at;
    bin.rows++;
  }

  /** A bin's rows, one after the other in the order of adding. */
  long[] rows(int binIndex) {
    Bin bin = bins[binIndex];
    long[] rows = new long[Math.multiplyExact(bin.rows, columns)];
    ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    int filled = 0;
    for (int at = 0; at < bin.stored.size(); at += 2) {
      block.clear().limit((int) bin.stored.getLong(at + 1));
      load(block, bin.stored.getLong(at));
      filled = decode(block.array(), block.limit(), rows, filled);
    }
    decode(bin.block, bin.length, rows, filled);
    return rows;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns how many values {@code rows} then holds. */
  private int decode(byte[] block, int length, long[] rows, int filled) {
    int next = filled;
    for (int at = 0; at < length; next++) {
      long value = 0;
      int shift = 0;
      for (; block[at] < 0; shift += 7) {
        value |= (block[at++] & 0x7FL) << shift;
      }
      value |= (long) block[at++] << shift;
      rows[next] = (next < columns ? 0 : rows[next - columns]) + ((value >>> 1) ^ -(value & 1));
    }
    return next;
  }

  private void store(Bin bin) {
    try {
      bin.stored.add(file.position());
      bin.stored.add(bin.length);
      ByteBuffer block = ByteBuffer.wrap(bin.block, 0, bin.length);
      while (block.hasRemaining()) {
        file.write(block);
      }
      bin.length = 0;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void load(ByteBuffer block, long position) {
    try {
      while (block.hasRemaining()) {
        if (file.read(block, position + block.position()) < 0) {
          throw new IOException("a temporary file was cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static WeftException failure(IOException cause) {
    return new WeftException(
        "cannot sort the calls in %s: %s; set TMPDIR to a folder with room"
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
