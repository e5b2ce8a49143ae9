package weft.source.strace;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in a stretch of bytes. A search that finds nothing gives the stretch's end. */
final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** Looks at eight bytes at a time. */
  static int indexOf(byte[] bytes, int from, int to, char wanted) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long differences = (long) WORDS.get(bytes, at) ^ (wanted * ONES);
      long matches = (differences - ONES) & ~differences & HIGH_BITS;
      if (matches != 0) {
        return at + Long.numberOfTrailingZeros(matches) / Byte.SIZE;
      }
    }
    while (at < to && bytes[at] != wanted) {
      at++;
    }
    return Math.min(at, to);
  }

  static int indexOf(byte[] bytes, int from, int to, String ascii) {
    int at = indexOf(bytes, from, to, ascii.charAt(0));
    while (at < to && !startsWith(bytes, at, to, ascii)) {
      at = indexOf(bytes, at + 1, to, ascii.charAt(0));
    }
    return at;
  }

  static boolean startsWith(byte[] bytes, int from, int to, String ascii) {
    if (to - from < ascii.length()) {
      return false;
    }
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[from + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  static boolean endsWith(byte[] bytes, int from, int to, String ascii) {
    return to - from >= ascii.length() && startsWith(bytes, to - ascii.length(), to, ascii);
  }

  static int afterBlanks(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
      at++;
    }
    return at;
  }

  /** The quote that closes a string whose text begins at {@code from}. */
  static int closingQuote(byte[] bytes, int from, int to) {
    for (int at = from; (at = indexOf(bytes, at, to, '"')) < to; at++) {
      int text = at;
      while (text > from && bytes[text - 1] == '\\') {
        text--;
      }
      if ((at - text) % 2 == 0) {
        return at;
      }
    }
    return to;
  }

  static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  static int hash(byte[] bytes, int from, int to) {
    long hash = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ (long) WORDS.get(bytes, at)) * 0x9e3779b97f4a7c15L, 29);
    }
    for (; at < to; at++) {
      hash = 131 * hash + bytes[at];
    }
    return (int) ((hash * 0x9e3779b97f4a7c15L) >>> Integer.SIZE);
  }
}
