package weft.source.capture;

/** One captured frame, in place in its reader's buffer. */
final class Frame {
  /** Times are held below this, in the year 2116, so that their differences cannot overflow. */
  static final long LATEST_NS = 1L << 62;

  static final long NS_PER_SECOND = 1_000_000_000;

  byte[] bytes = {};
  int start;
  int end;

  /** Before the snap length cut it. */
  int originalLength;

  long timeNs;
  int linkType;

  /** Which of the file's interfaces saw it. */
  int port;

  /** Whether the file names other interfaces, which may have seen it too. */
  boolean hasOtherPorts;
}
