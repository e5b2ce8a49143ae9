package weft.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer, with the forms of numbers that Parquet and Thrift use. */
final class Bytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[256];
  private int size;

  /** Eight bytes at a time. */
  static int hash(byte[] content) {
    long hash = content.length;
    int at = 0;
    for (; at + Long.BYTES <= content.length; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(content, at));
    }
    long rest = 0;
    for (; at < content.length; at++) {
      rest = rest << Byte.SIZE | (content[at] & 0xff);
    }
    return (int) mix(mix(hash ^ rest));
  }

  private static long mix(long value) {
    long product = value * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> Integer.SIZE);
  }

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  Bytes add(int octet) {
    reserve(1);
    bytes[size++] = (byte) octet;
    return this;
  }

  Bytes add(byte[] source, int length) {
    reserve(length);
    System.arraycopy(source, 0, bytes, size, length);
    size += length;
    return this;
  }

  /** The low {@code count} bytes, least significant first. */
  Bytes fixed(long value, int count) {
    reserve(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += count;
    return this;
  }

  Bytes varint(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      add((int) rest | 0x80);
    }
    return add((int) rest);
  }

  Bytes zigzag(long value) {
    return varint((value << 1) ^ (value >> 63));
  }

  /** Values of {@code width} bits each, from the low bit up. The last byte is padded with zeros. */
  void pack(long[] values, int first, int count, int width) {
    reserve(count * width / Byte.SIZE + 2 * Long.BYTES);
    int at = size;
    long word = 0;
    int filled = 0;
    for (int i = first; i < first + count; i++) {
      word |= values[i] << filled;
      filled += width;
      if (filled >= Long.SIZE) {
        LONGS.set(bytes, at, word);
        at += Long.BYTES;
        filled -= Long.SIZE;
        word = filled == 0 ? 0 : values[i] >>> (width - filled);
      }
    }
    LONGS.set(bytes, at, word);
    size = at + (filled + Byte.SIZE - 1) / Byte.SIZE;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
    }
  }
}
