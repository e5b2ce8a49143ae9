package weft.source.recording;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A cursor over the fields of a block's records, and the numbers of their types. */
final class Records {
  static final int PROCESS = 1;
  static final int RANK = 2;
  static final int TEXT = 3;
  static final int MODULE = 4;
  static final int MEMBERS = 5;
  static final int COMM = 6;
  static final int WARNING = 7;
  static final int EXIT = 8;
  static final int SLOT = 9;
  static final int OPEN = 10;
  static final int CLOSE = 11;
  static final int STOPPED = 12;
  static final int BIN = 13;
  static final int TOTAL = 14;
  static final int PAIR = 15;
  static final int SYNC = 16;
  static final int DETACH = 17;
  static final int POST = 18;
  static final int DONE = 19;
  static final int RECEIVED = 20;
  static final int CANCELLED = 21;
  static final int FREED = 22;
  static final int SEND = 23;
  static final int RECEIVE = 24;
  static final int EXPECT = 25;
  static final int MATCHED = 26;
  static final int ABOUT = 27;
  static final int FANOUT = 28;
  static final int TO_PEER = 29;
  static final int FROM_PEER = 30;
  static final int CALL = 32;

  /** What a field that is stored one higher holds when there is no value. */
  static final int NONE = -1;

  /** The records make no sense, though their checksum holds. The stream ends here. */
  static final class Garbled extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final byte[] bytes;
  private final int end;
  private int at;

  Records(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new Garbled();
    }
  }

  boolean hasMore() {
    return at < end;
  }

  int remaining() {
    return end - at;
  }

  byte[] copyRest() {
    return Arrays.copyOfRange(bytes, at, end);
  }

  long number() {
    if (at + 1 < end) {
      // Nearly every field has one or two bytes.
      byte first = bytes[at];
      if (first >= 0) {
        at++;
        return first;
      }
      byte second = bytes[at + 1];
      if (second >= 0) {
        at += 2;
        return (first & 0x7f) | (second << 7);
      }
    }
    return longNumber();
  }

  private long longNumber() {
    long value = 0;
    for (int shift = 0; at < end && shift < Long.SIZE; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new Garbled();
  }

  int integer() {
    return (int) number();
  }

  /** A number from 0 up to, but not including, {@code bound}. */
  int below(int bound) {
    long value = number();
    require(value >= 0 && value < bound);
    return (int) value;
  }

  long signed() {
    long zigzag = number();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  String text() {
    int length = below(Integer.MAX_VALUE);
    require(length <= remaining());
    at += length;
    return new String(bytes, at - length, length, StandardCharsets.UTF_8);
  }
}
