package weft.source.capture;

/** Endace's record format, as a file of its own. The decoder also meets its records inside pcap. */
final class Erf implements Container {
  static final int HEADER_BYTES = 16;
  static final int FLAGS = 9;
  static final int PORT_MASK = 3;
  static final int WIRE_LENGTH = 14;
  static final int ETHERNET = 2;
  static final int ETHERNET_PAD_BYTES = 2;
  static final int INFINIBAND = 21;

  private static final int METADATA = 27;
  private static final int PADDING = 48;
  private static final int SECONDS = 4;
  private static final int TYPE = 8;
  private static final int RECORD_LENGTH = 10;
  private static final int MORE_HEADERS = 0x80;
  private static final int EXTENSION_BYTES = 8;
  private static final int LRH_BYTES = 8;
  private static final int MOST_PADDING = 64;
  private static final long SECONDS_PER_DAY = 86_400;

  private long lastSeconds = -1;

  /**
   * There is no magic number. Every record in the head must be of a known type, have lengths that
   * agree and be close in time to the one before. One alone is enough only if its packet confirms
   * it.
   */
  static boolean begins(byte[] head) {
    Erf erf = new Erf();
    int records = 0;
    int at = 0;
    while (at + HEADER_BYTES <= head.length && records < 3) {
      int length = erf.recordLength(head, at);
      if (length == NO_RECORD || !erf.fitsAfterDamage(head, at, length)) {
        return false;
      }
      erf.lastSeconds = Bytes.u32(head, at + SECONDS, true);
      records++;
      at += length;
    }
    return records > 1 || (records == 1 && (hasMatchingLrh(head) || holdsRoce(head)));
  }

  static int type(byte[] bytes, int at) {
    return Bytes.u8(bytes, at + TYPE) & ~MORE_HEADERS;
  }

  /** Where the packet begins, after any extension headers; may be past {@code end}. */
  static int body(byte[] bytes, int at, int end) {
    int body = at + HEADER_BYTES;
    boolean more = (bytes[at + TYPE] & MORE_HEADERS) != 0;
    while (more && body < end) {
      more = (bytes[body] & MORE_HEADERS) != 0;
      body += EXTENSION_BYTES;
    }
    return body;
  }

  private static boolean holdsRoce(byte[] head) {
    Frame frame = new Frame();
    frame.bytes = head;
    frame.end = head.length;
    frame.linkType = LinkType.ERF;
    return type(head, 0) == ETHERNET && new Decoder().decode(frame).kind == Packet.Kind.RDMA;
  }

  private static boolean hasMatchingLrh(byte[] head) {
    int lrh = body(head, 0, head.length);
    return type(head, 0) == INFINIBAND
        && lrh + LRH_BYTES <= head.length
        && Math.abs(Decoder.lrhPacketBytes(head, lrh) - Bytes.u16(head, WIRE_LENGTH)) <= 4;
  }

  @Override
  public int headerBytes() {
    return HEADER_BYTES;
  }

  @Override
  public int recordLength(byte[] bytes, int at) {
    int length = Bytes.u16(bytes, at + RECORD_LENGTH);
    int type = type(bytes, at);
    return length >= HEADER_BYTES && type > 0 && type <= PADDING ? length : NO_RECORD;
  }

  @Override
  public boolean fitsAfterDamage(byte[] bytes, int at, int length) {
    int type = type(bytes, at);
    int wireLength = Bytes.u16(bytes, at + WIRE_LENGTH);
    long seconds = Bytes.u32(bytes, at + SECONDS, true);
    return (type == ETHERNET || type == INFINIBAND || type == METADATA)
        && wireLength > 0
        && length <= HEADER_BYTES + wireLength + MOST_PADDING
        && (lastSeconds < 0 || Math.abs(seconds - lastSeconds) < SECONDS_PER_DAY);
  }

  @Override
  public boolean read(int at, int length, Frame frame) {
    int type = type(frame.bytes, at);
    if (type == PADDING || type == METADATA) {
      return false;
    }
    lastSeconds = Bytes.u32(frame.bytes, at + SECONDS, true);
    long fractionNs = (Bytes.u32(frame.bytes, at, true) * Frame.NS_PER_SECOND + (1L << 31)) >>> 32;
    frame.timeNs = lastSeconds * Frame.NS_PER_SECOND + fractionNs;
    frame.start = at;
    frame.end = at + length;
    frame.linkType = LinkType.ERF;
    return true;
  }
}
