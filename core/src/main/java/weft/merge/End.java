package weft.merge;

/** The fields of a send or a receive as a record of longs. They sort by the first five. */
final class End {
  /** Sender and receiver, as {@link #pack} joins them. */
  static final int ENDPOINTS = 0;

  static final int COMM_AND_TAG = 1;
  static final int POST_NS = 2;
  static final int POST_CALL = 3;
  static final int ORDER = 4;

  /** For a skip, the number of turns that it takes. */
  static final int BYTES = 5;

  static final int DONE_CALL = 6;

  /** Receives only. */
  static final int DONE_NS = 7;

  static final int KEY_FIELDS = 5;
  static final int SEND_WIDTH = 7;
  static final int RECEIVE_WIDTH = 8;

  /** As {@link #POST_CALL}, marks ends that were not traced. */
  static final long SKIP = Long.MAX_VALUE;

  /** As {@link #DONE_CALL}, marks a send that was not seen to complete. */
  static final long NO_CALL = Long.MIN_VALUE;

  private End() {}

  static long pack(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  static int high(long packed) {
    return (int) (packed >> Integer.SIZE);
  }

  static int low(long packed) {
    return (int) packed;
  }
}
