package weft.merge;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.WeftException;

/**
 * A scratch file of records, each a fixed number of longs, written in segments that can be read any
 * number of times. A record is stored as a mask of the fields that differ from the record before,
 * and their differences as varints: about a tenth of its size in memory.
 */
final class Spool implements AutoCloseable {
  private static final int MAX_WIDTH = Byte.SIZE;
  private static final int MAX_RECORD_BYTES = 1 + MAX_WIDTH * 10;
  static final int BUFFER_BYTES = 1 << 16;

  /** Where a run of records lies in the file. */
  record Segment(long start, long end) {}

  private final Path folder;
  private final long[] previous;
  private final byte[] pending = new byte[BUFFER_BYTES];
  private @Nullable FileChannel file;
  private int pendingBytes;
  private long fileBytes;
  private long segmentStart;

  Spool(Path folder, int width) {
    if (width > MAX_WIDTH) {
      throw new IllegalArgumentException("the mask has no room for " + width + " fields");
    }
    this.folder = folder;
    previous = new long[width];
  }

  /** Appends the record that starts at {@code offset}. */
  void add(long[] records, int offset) {
    if (pendingBytes > pending.length - MAX_RECORD_BYTES) {
      flush();
    }
    int at = pendingBytes + 1;
    int mask = 0;
    for (int field = 0; field < previous.length; field++) {
      long difference = records[offset + field] - previous[field];
      if (difference != 0) {
        mask |= 1 << field;
        previous[field] += difference;
        long zigzag = (difference << 1) ^ (difference >> 63);
        for (; (zigzag & ~0x7FL) != 0; zigzag >>>= 7) {
          pending[at++] = (byte) (zigzag | 0x80);
        }
        pending[at++] = (byte) zigzag;
      }
    }
    pending[pendingBytes] = (byte) mask;
    pendingBytes = at;
  }

  /** Closes the segment that holds the records added since the last one. */
  Segment endSegment() {
    flush();
    Arrays.fill(previous, 0);
    Segment segment = new Segment(segmentStart, fileBytes);
    segmentStart = fileBytes;
    return segment;
  }

  Reader read(Segment segment, int bufferBytes) {
    return new Reader(segment, bufferBytes);
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void flush() {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(pending, 0, pendingBytes);
      while (bytes.hasRemaining()) {
        fileBytes += file().write(bytes, fileBytes);
      }
      pendingBytes = 0;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile(folder, "merge-", ".spool"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private WeftException failure(IOException cause) {
    return WeftException.cannot(
        "keep temporary data (set TMPDIR to choose where) in", folder, cause);
  }

  /** Steps through one segment. */
  final class Reader {
    /** The current record, overwritten by {@link #next}. */
    final long[] record = new long[previous.length];

    private final byte[] buffer;
    private final long end;
    private long filePosition;
    private int position;
    private int limit;

    private Reader(Segment segment, int bufferBytes) {
      buffer = new byte[Math.max(bufferBytes, MAX_RECORD_BYTES)];
      filePosition = segment.start();
      end = segment.end();
    }

    boolean next() {
      if (limit - position < MAX_RECORD_BYTES && filePosition < end) {
        refill();
      }
      if (position == limit) {
        return false;
      }
      int at = position;
      for (int mask = buffer[at++] & 0xFF; mask != 0; mask &= mask - 1) {
        byte part = buffer[at++];
        long zigzag = part & 0x7F;
        for (int shift = 7; part < 0; shift += 7) {
          part = buffer[at++];
          zigzag |= (part & 0x7FL) << shift;
        }
        record[Integer.numberOfTrailingZeros(mask)] += (zigzag >>> 1) ^ -(zigzag & 1);
      }
      position = at;
      return true;
    }

    private void refill() {
      int kept = limit - position;
      System.arraycopy(buffer, position, buffer, 0, kept);
      position = 0;
      limit = (int) Math.min(buffer.length, kept + end - filePosition);
      ByteBuffer room = ByteBuffer.wrap(buffer, kept, limit - kept);
      try {
        while (room.hasRemaining()) {
          int read = file().read(room, filePosition);
          if (read < 0) {
            throw new EOFException("a file was cut short");
          }
          filePosition += read;
        }
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }
}
