package weft.source.capture.transport;

/**
 * The start of a message's payload, as a window on bytes that belong to someone else. Numbers are
 * little-endian, and must lie below {@link #limit}.
 *
 * <p>A {@code ByteBuffer} would do, but its reads are slow until the optimizing compiler has
 * reached them, which is a good part of a capture's reading time.
 */
public final class Head {
  private byte[] bytes = {};
  private int start;
  private int limit;

  public void show(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.start = start;
    limit = length;
  }

  /** How many bytes it has. */
  public int limit() {
    return limit;
  }

  public byte get(int at) {
    return bytes[index(at, Byte.BYTES)];
  }

  public char getChar(int at) {
    int i = index(at, Character.BYTES);
    return (char) ((bytes[i] & 0xFF) | bytes[i + 1] << 8);
  }

  public int getInt(int at) {
    int i = index(at, Integer.BYTES);
    byte[] b = bytes;
    return (b[i] & 0xFF) | (b[i + 1] & 0xFF) << 8 | (b[i + 2] & 0xFF) << 16 | b[i + 3] << 24;
  }

  public long getLong(int at) {
    return (getInt(at) & 0xFFFFFFFFL) | (long) getInt(at + Integer.BYTES) << Integer.SIZE;
  }

  private int index(int at, int width) {
    if (at + width > limit) {
      throw new IndexOutOfBoundsException(at);
    }
    return start + at;
  }
}
