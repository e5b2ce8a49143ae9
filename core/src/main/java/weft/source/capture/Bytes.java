package weft.source.capture;

/**
 * Numbers in a byte array, in network order unless a parameter says otherwise. Shifts, since a
 * {@code VarHandle} is slow until it is compiled, and slow to compile.
 */
final class Bytes {

  private Bytes() {}

  static int u8(byte[] bytes, int at) {
    return bytes[at] & 0xFF;
  }

  static int u16(byte[] bytes, int at) {
    return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
  }

  static int u16(byte[] bytes, int at, boolean littleEndian) {
    return littleEndian ? Integer.reverseBytes(u16(bytes, at)) >>> 16 : u16(bytes, at);
  }

  static int u24(byte[] bytes, int at) {
    return (bytes[at] & 0xFF) << 16 | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF);
  }

  static int i32(byte[] bytes, int at) {
    return bytes[at] << 24
        | (bytes[at + 1] & 0xFF) << 16
        | (bytes[at + 2] & 0xFF) << 8
        | (bytes[at + 3] & 0xFF);
  }

  static long u32(byte[] bytes, int at, boolean littleEndian) {
    return Integer.toUnsignedLong(
        littleEndian ? Integer.reverseBytes(i32(bytes, at)) : i32(bytes, at));
  }

  static long i64(byte[] bytes, int at) {
    return (long) i32(bytes, at) << Integer.SIZE | u32(bytes, at + Integer.BYTES, false);
  }

  static long i64(byte[] bytes, int at, boolean littleEndian) {
    return littleEndian ? Long.reverseBytes(i64(bytes, at)) : i64(bytes, at);
  }
}
