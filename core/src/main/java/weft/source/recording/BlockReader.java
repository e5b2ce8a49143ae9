package weft.source.recording;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;

/** Reads the whole blocks of a file, and steps over anything between them. */
final class BlockReader implements AutoCloseable {
  private static final int CHECKSUM = 8;
  private static final int LENGTH = 16;
  private static final int FLAGS = 20;
  private static final int PROCESS = 24;
  private static final int OFFSET = 32;
  private static final int STREAM = 40;
  private static final int WRITER = 44;
  private static final int CLOCK = 48;
  private static final int TICK = 56;
  private static final int MONOTONIC = 64;
  private static final int REALTIME = 72;
  private static final int HEADER_BYTES = 80;
  private static final int SNAPSHOT_FLAG = 1;
  private static final int MAX_LENGTH = 1 << 19;
  static final int MAX_BLOCK_BYTES = HEADER_BYTES + MAX_LENGTH;
  private static final long MAGIC =
      littleEndian(Block.MAGIC.getBytes(StandardCharsets.US_ASCII)).getLong();

  private final Path path;
  private final InputStream in;
  private final byte[] bytes;
  private final ByteBuffer words;
  private int position;
  private int limit;
  private boolean exhausted;
  private int records;
  private long skippedBytes;
  private long blockBytes;

  /** Room that readers may share, one after another. */
  static byte[] newBuffer() {
    return new byte[4 * MAX_LENGTH];
  }

  BlockReader(InputFile file, byte[] buffer) {
    this(file.path(), open(file), buffer);
  }

  BlockReader(Path path, InputStream in, byte[] buffer) {
    this.path = path;
    this.in = in;
    bytes = buffer;
    words = littleEndian(buffer);
  }

  private static InputStream open(InputFile file) {
    try {
      return file.open();
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
  }

  /** The next block, or null at the end. */
  @Nullable Block next() {
    while (available(HEADER_BYTES)) {
      int length = words.getInt(position + LENGTH);
      if (words.getLong(position) == MAGIC
          && length >= 0
          && length <= MAX_LENGTH
          && available(HEADER_BYTES + length)
          && words.getLong(position + CHECKSUM) == checksum(HEADER_BYTES + length)) {
        Block block = header(length);
        records = position + HEADER_BYTES;
        position = records + length;
        blockBytes += HEADER_BYTES + length;
        return block;
      }
      position++;
      skippedBytes++;
    }
    skippedBytes += limit - position;
    position = limit;
    return null;
  }

  /** The records of the last block, less the first {@code skip} bytes. Valid until the next. */
  Records records(int skip) {
    return new Records(bytes, records + skip, position);
  }

  /** Where in the input the last block ends, if one was just returned. */
  long offset() {
    return blockBytes + skippedBytes;
  }

  long skippedBytes() {
    return skippedBytes;
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  private Block header(int length) {
    return new Block(
        words.getLong(position + PROCESS),
        words.getInt(position + STREAM),
        words.getLong(position + OFFSET),
        length,
        (words.getInt(position + FLAGS) & SNAPSHOT_FLAG) != 0,
        words.getInt(position + WRITER),
        words.getLong(position + CLOCK),
        new Block.Anchor(
            words.getLong(position + TICK),
            words.getLong(position + MONOTONIC),
            words.getLong(position + REALTIME)));
  }

  private long checksum(int size) {
    long plain = 0;
    long weighted = 0;
    int end = position + size;
    int at = position + LENGTH;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      plain += words.getLong(at);
      weighted += plain;
    }
    if (at < end) {
      for (int shift = 0; at < end; at++, shift += Byte.SIZE) {
        plain += (bytes[at] & 0xffL) << shift;
      }
      weighted += plain;
    }
    return weighted ^ Long.rotateLeft(plain, Integer.SIZE);
  }

  private boolean available(int count) {
    if (position + count > bytes.length) {
      System.arraycopy(bytes, position, bytes, 0, limit - position);
      limit -= position;
      position = 0;
    }
    while (limit - position < count && !exhausted) {
      try {
        int read = in.read(bytes, limit, Math.min(bytes.length - limit, count));
        exhausted = read < 0;
        limit += Math.max(read, 0);
      } catch (IOException cutOff) {
        // How a compressed file ends when its tail is missing. It counts as damage.
        exhausted = true;
        skippedBytes++;
      }
    }
    return limit - position >= count;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
