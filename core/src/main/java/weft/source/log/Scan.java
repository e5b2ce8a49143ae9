package weft.source.log;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Work on a stretch of bytes, eight at a time. A search that fails gives the stretch's end. */
final class Scan {
  private static final VarHandle EIGHT =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH = 0x0101010101010101L;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private Scan() {}

  static int find(byte[] bytes, int from, int to, byte wanted) {
    return find(bytes, from, to, (wanted & 0xff) * EACH, 0);
  }

  /** A lower-case letter, in either case. */
  static int findLetter(byte[] bytes, int from, int to, char letter) {
    return find(bytes, from, to, letter * EACH, ' ' * EACH);
  }

  private static int find(byte[] bytes, int from, int to, long wanted, long ignoredBits) {
    int at = from;
    for (int last = bytes.length - Long.BYTES; at < to && at <= last; at += Long.BYTES) {
      long unlike = (eight(bytes, at) | ignoredBits) ^ wanted;
      long zeros = (unlike - EACH) & ~unlike & (EACH << 7);
      if (zeros != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(zeros) >> 3));
      }
    }
    while (at < to && (byte) (bytes[at] | ignoredBits) != (byte) wanted) {
      at++;
    }
    return Math.min(at, to);
  }

  /** A control character, or a byte that is no ASCII. */
  static int findUnusual(byte[] bytes, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = eight(bytes, at);
      long unusual = ((word - ' ' * EACH) | word) & (EACH << 7);
      if (unusual != 0) {
        return at + (Long.numberOfTrailingZeros(unusual) >> 3);
      }
    }
    while (at < to && bytes[at] >= ' ') {
      at++;
    }
    return at;
  }

  static boolean holds(byte[] bytes, int at, int to, byte[] text) {
    if (to - at < text.length) {
      return false;
    }
    int i = 0;
    int last = text.length - Long.BYTES;
    if (last >= 0) {
      while (i < last && eight(bytes, at + i) == eight(text, i)) {
        i += Long.BYTES;
      }
      return i >= last && eight(bytes, at + last) == eight(text, last);
    }
    while (i < text.length && bytes[at + i] == text[i]) {
      i++;
    }
    return i == text.length;
  }

  static long hash(long seed, byte[] bytes, int from, int to) {
    long hash = mix(seed, to - from);
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = mix(hash, eight(bytes, at));
    }
    if (at > from) {
      return mix(hash, eight(bytes, to - Long.BYTES));
    }
    long rest = 0;
    for (; at < to; at++) {
      rest = (rest << 8) | (bytes[at] & 0xff);
    }
    return mix(hash, rest);
  }

  static long eight(byte[] bytes, int at) {
    return (long) EIGHT.get(bytes, at);
  }

  static long mix(long hash, long value) {
    long product = (hash ^ value) * MIX;
    return product ^ (product >>> 29);
  }
}
