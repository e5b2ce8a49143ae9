package weft.source.otf2;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import weft.source.InputFile;

/**
 * Steps through the records of one file, and decodes their fields. It holds a window on the file
 * that grows only for a record that needs it, and never past the largest chunk.
 *
 * <p>A file is a row of equally long chunks, each with a header, records and zeros. A record is a
 * type byte and, for most types, a length and fields. Later versions add fields at the end.
 */
final class Records implements AutoCloseable {
  static final int END = -1;
  static final int UNKNOWN_CHUNK = 0;
  static final int MIN_CHUNK_BYTES = 256 << 10;
  static final int MAX_CHUNK_BYTES = 16 << 20;

  private static final int PADDING = 0;
  private static final int END_OF_FILE = 2;
  private static final int CHUNK_HEADER = 3;
  private static final int CHUNK_HEADER_BYTES = 18;
  private static final int LITTLE_ENDIAN = 0x42;
  private static final int BIG_ENDIAN = 0x23;

  /** As a record's length, eight more bytes give it; as a number's, all bits are set. */
  private static final int ESCAPE = 0xff;

  private final InputStream in;
  private final int chunkBytes;
  private byte[] window = new byte[1 << 15];
  private long windowStart;
  private int filled;
  private int at;
  private int recordEnd;
  private long recordStart;
  private boolean bigEndian;

  Records(InputFile file, int chunkBytes) throws IOException {
    this.in = file.openUnbuffered();
    this.chunkBytes = chunkBytes;
  }

  /** Empty unless the bytes open as a chunk does. */
  static Optional<ByteOrder> orderOf(byte[] head) {
    if (head.length < 2 || head[0] != CHUNK_HEADER) {
      return Optional.empty();
    }
    return switch (head[1]) {
      case LITTLE_ENDIAN -> Optional.of(ByteOrder.LITTLE_ENDIAN);
      case BIG_ENDIAN -> Optional.of(ByteOrder.BIG_ENDIAN);
      default -> Optional.empty();
    };
  }

  /** Skips the rest of this record, and gives the type of the next, or {@link #END}. */
  int next() throws IOException {
    if (windowStart + recordEnd == 0) {
      enterChunk();
    }
    while (true) {
      recordStart = windowStart + recordEnd;
      take(1);
      int type = window[at++] & 0xff;
      if (type != PADDING) {
        return type == END_OF_FILE ? END : type;
      }
      skipPadding();
      enterChunk();
    }
  }

  /** Opens the fields of a record that states its length. */
  void sized() throws IOException {
    take(1);
    long length = octet();
    if (length == ESCAPE) {
      take(Long.BYTES);
      length = fixed(Long.BYTES);
    }
    require(length >= 0 && length <= MAX_CHUNK_BYTES);
    take((int) length);
  }

  /** The one field of a record that states no length. */
  long loneNumber() throws IOException {
    take(1);
    int size = octet();
    if (size == ESCAPE) {
      return -1;
    }
    require(size <= Long.BYTES);
    take(size);
    return fixed(size);
  }

  /** Makes the next so many bytes the fields to read. */
  void take(int bytes) throws IOException {
    at = recordEnd;
    if (filled - at < bytes) {
      refill(bytes);
    }
    recordEnd = at + bytes;
  }

  boolean hasMore() {
    return at < recordEnd;
  }

  int octet() throws Damage {
    require(at < recordEnd);
    return window[at++] & 0xff;
  }

  long fixed(int bytes) throws Damage {
    require(bytes <= recordEnd - at);
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value = value << Byte.SIZE | (window[at + (bigEndian ? i : bytes - 1 - i)] & 0xff);
    }
    at += bytes;
    return value;
  }

  /** A number without its leading zeros. An undefined one is -1. */
  long number() throws Damage {
    int size = octet();
    require(size <= Long.BYTES || size == ESCAPE);
    return size == ESCAPE ? -1 : fixed(size);
  }

  /** A number of 32 bits, such as the id of a definition. */
  int id() throws Damage {
    return (int) number();
  }

  /** How many items follow, each of a byte or more. */
  int count() throws Damage {
    long count = number();
    require(count >= 0 && count <= recordEnd - at);
    return (int) count;
  }

  String text() throws Damage {
    int start = at;
    int length = 0;
    while (octet() != 0) {
      length++;
    }
    return new String(window, start, length, StandardCharsets.UTF_8);
  }

  void require(boolean sound) throws Damage {
    if (!sound) {
      throw new Damage("is damaged at byte " + recordStart);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void enterChunk() throws IOException {
    take(CHUNK_HEADER_BYTES);
    require(octet() == CHUNK_HEADER);
    int order = octet();
    require(order == LITTLE_ENDIAN || order == BIG_ENDIAN);
    bigEndian = order == BIG_ENDIAN;
  }

  private void skipPadding() throws IOException {
    if (chunkBytes == UNKNOWN_CHUNK) {
      do {
        take(1);
      } while (window[at] == PADDING);
      recordEnd = at;
      return;
    }
    int left = Math.floorMod(-(windowStart + recordEnd), chunkBytes);
    // A stray zero would else pass for the end of the chunk, and hide the records behind it.
    if (left > 0) {
      take(1);
      require(octet() == PADDING);
      left--;
    }
    for (; left > 0; left -= recordEnd - at) {
      take(Math.min(left, window.length));
    }
  }

  private void refill(int bytes) throws IOException {
    System.arraycopy(window, at, window, 0, filled - at);
    windowStart += at;
    filled -= at;
    at = 0;
    while (filled < bytes) {
      if (filled == window.length) {
        window = Arrays.copyOf(window, Math.min(bytes, 2 * filled));
      }
      int read = in.read(window, filled, window.length - filled);
      if (read < 0) {
        throw new Damage("is cut off at byte " + (windowStart + filled));
      }
      filled += read;
    }
  }
}
