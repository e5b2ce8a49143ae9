package weft.source.capture;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in a byte array, in network order unless a parameter says otherwise. */
final class Bytes {
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Bytes() {}

  static int u8(byte[] bytes, int at) {
    return bytes[at] & 0xFF;
  }

  static int u16(byte[] bytes, int at) {
    return (short) SHORT.get(bytes, at) & 0xFFFF;
  }

  static int u16(byte[] bytes, int at, boolean littleEndian) {
    return littleEndian ? Integer.reverseBytes(u16(bytes, at)) >>> 16 : u16(bytes, at);
  }

  static int u24(byte[] bytes, int at) {
    return u8(bytes, at) << 16 | u16(bytes, at + 1);
  }

  static int i32(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  static long u32(byte[] bytes, int at, boolean littleEndian) {
    return Integer.toUnsignedLong(
        littleEndian ? Integer.reverseBytes(i32(bytes, at)) : i32(bytes, at));
  }

  static long i64(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  static long i64(byte[] bytes, int at, boolean littleEndian) {
    return littleEndian ? Long.reverseBytes(i64(bytes, at)) : i64(bytes, at);
  }
}
