package weft.source.capture;

/** The pcap format, in either byte order, with microseconds or nanoseconds. */
final class Pcap implements Container {
  private static final int MICROSECOND_MAGIC = 0xA1B2C3D4;
  private static final int NANOSECOND_MAGIC = 0xA1B23C4D;
  private static final int FILE_HEADER_BYTES = 24;
  private static final int LINK_TYPE = 20;

  private static final int RECORD_HEADER_BYTES = 16;
  private static final int FRACTION = 4;
  private static final int CAPTURED = 8;
  private static final int ORIGINAL = 12;

  // libpcap's own limit.
  private static final int MOST_CAPTURED = 1 << 18;
  private static final int LONGEST_FRAME = 1 << 24;
  private static final int MOST_PADDING = 128;
  private static final int SHORTEST_FRAME = 14;
  private static final long SECONDS_PER_DAY = 86_400;

  private boolean littleEndian;
  private long nsPerTick = 1;
  private int linkType;
  private long lastSeconds = -1;

  static boolean begins(byte[] head) {
    return head.length >= Integer.BYTES && isFileHeader(head, 0);
  }

  private static boolean isFileHeader(byte[] bytes, int at) {
    int magic = Bytes.i32(bytes, at);
    return isMagic(magic) || isMagic(Integer.reverseBytes(magic));
  }

  private static boolean isMagic(int magic) {
    return magic == MICROSECOND_MAGIC || magic == NANOSECOND_MAGIC;
  }

  @Override
  public int headerBytes() {
    return RECORD_HEADER_BYTES;
  }

  /** A file header counts as a record, so that files joined with {@code cat} can be read. */
  @Override
  public int recordLength(byte[] bytes, int at) {
    if (isFileHeader(bytes, at)) {
      return FILE_HEADER_BYTES;
    }
    long captured = u32(bytes, at + CAPTURED);
    boolean sound =
        captured > 0
            && captured <= MOST_CAPTURED
            && captured <= u32(bytes, at + ORIGINAL) + MOST_PADDING
            && u32(bytes, at + ORIGINAL) <= LONGEST_FRAME
            && u32(bytes, at + FRACTION) * nsPerTick <= Frame.NS_PER_SECOND;
    return sound ? RECORD_HEADER_BYTES + (int) captured : NO_RECORD;
  }

  @Override
  public boolean fitsAfterDamage(byte[] bytes, int at, int length) {
    int captured = length - RECORD_HEADER_BYTES;
    return captured >= SHORTEST_FRAME
        && captured <= u32(bytes, at + ORIGINAL)
        && (lastSeconds < 0 || Math.abs(u32(bytes, at) - lastSeconds) < SECONDS_PER_DAY);
  }

  @Override
  public boolean read(int at, int length, Frame frame) {
    byte[] bytes = frame.bytes;
    if (isFileHeader(bytes, at)) {
      littleEndian = !isMagic(Bytes.i32(bytes, at));
      nsPerTick = (int) u32(bytes, at) == NANOSECOND_MAGIC ? 1 : 1000;
      linkType = (int) u32(bytes, at + LINK_TYPE) & 0xFFFF;
      return false;
    }
    lastSeconds = u32(bytes, at);
    frame.timeNs = lastSeconds * Frame.NS_PER_SECOND + u32(bytes, at + FRACTION) * nsPerTick;
    frame.start = at + RECORD_HEADER_BYTES;
    frame.end = at + length;
    frame.originalLength = (int) u32(bytes, at + ORIGINAL);
    frame.linkType = linkType;
    return true;
  }

  private long u32(byte[] bytes, int at) {
    return Bytes.u32(bytes, at, littleEndian);
  }
}
