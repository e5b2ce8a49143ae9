package weft.source.capture;

import java.util.ArrayList;
import java.util.List;

/** The pcapng format: sections, each with its own byte order and interfaces. */
final class Pcapng implements Container {
  private static final int SECTION = 0x0A0D0D0A;
  private static final int INTERFACE = 1;
  private static final int OLD_PACKET = 2;
  private static final int SIMPLE_PACKET = 3;
  private static final int PACKET = 6;

  private static final int BYTE_ORDER_MAGIC = 0x1A2B3C4D;
  private static final int SHORTEST_BLOCK = 12;
  private static final int LONGEST_BLOCK = 1 << 24;
  private static final int LENGTH = 4;
  private static final int BODY = 8;
  private static final int TRAILER_BYTES = 4;

  private static final int SNAP_LENGTH = 12;
  private static final int INTERFACE_OPTIONS = 16;
  private static final int TIME_UNIT_OPTION = 9;
  private static final int TIME_OFFSET_OPTION = 14;

  private static final int TIME_HIGH = 12;
  private static final int TIME_LOW = 16;
  private static final int CAPTURED = 20;
  private static final int ORIGINAL = 24;
  private static final int DATA = 28;
  private static final int SIMPLE_DATA = 12;

  private record Port(int linkType, long snapLength, long ticksPerSecond, long offsetSeconds) {
    long timeNs(long ticks) {
      long seconds = Long.divideUnsigned(ticks, ticksPerSecond) + offsetSeconds;
      long rest = Long.remainderUnsigned(ticks, ticksPerSecond);
      long fractionNs = (long) (rest * ((double) Frame.NS_PER_SECOND / ticksPerSecond));
      long latest = Frame.LATEST_NS / Frame.NS_PER_SECOND - 1;
      return Math.max(0, Math.min(seconds, latest)) * Frame.NS_PER_SECOND + fractionNs;
    }
  }

  private final List<Port> ports = new ArrayList<>();
  private boolean littleEndian;
  private long unreadable;

  static boolean begins(byte[] head) {
    return head.length >= SHORTEST_BLOCK
        ? isSection(head, 0)
        : head.length >= Integer.BYTES && Bytes.i32(head, 0) == SECTION;
  }

  private static boolean isSection(byte[] bytes, int at) {
    int magic = Bytes.i32(bytes, at + BODY);
    return Bytes.i32(bytes, at) == SECTION
        && (magic == BYTE_ORDER_MAGIC || magic == Integer.reverseBytes(BYTE_ORDER_MAGIC));
  }

  @Override
  public int headerBytes() {
    return SHORTEST_BLOCK;
  }

  @Override
  public int recordLength(byte[] bytes, int at) {
    long length = Bytes.u32(bytes, at + LENGTH, isLittleEndian(bytes, at));
    return length >= SHORTEST_BLOCK && length <= LONGEST_BLOCK && length % 4 == 0
        ? (int) length
        : NO_RECORD;
  }

  @Override
  public boolean isIntact(byte[] bytes, int at, int length) {
    return Bytes.i32(bytes, at + LENGTH) == Bytes.i32(bytes, at + length - TRAILER_BYTES);
  }

  @Override
  public boolean fitsAfterDamage(byte[] bytes, int at, int length) {
    long type = u32(bytes, at);
    return (type == SECTION || (type >= INTERFACE && type <= PACKET))
        && isIntact(bytes, at, length);
  }

  @Override
  public boolean read(int at, int length, Frame frame) {
    byte[] bytes = frame.bytes;
    int end = at + length - TRAILER_BYTES;
    switch ((int) u32(bytes, at)) {
      case SECTION -> {
        littleEndian = isLittleEndian(bytes, at);
        ports.clear();
      }
      case INTERFACE -> ports.add(port(bytes, at, end));
      case PACKET -> {
        return packet(u32(bytes, at + BODY), at, end, frame);
      }
      case OLD_PACKET -> {
        return packet(Bytes.u16(bytes, at + BODY, littleEndian), at, end, frame);
      }
      case SIMPLE_PACKET -> {
        return simplePacket(at, end, frame);
      }
      default -> {}
    }
    return false;
  }

  @Override
  public long unreadableRecords() {
    return unreadable;
  }

  private Port port(byte[] bytes, int at, int end) {
    long ticksPerSecond = 1_000_000;
    long offsetSeconds = 0;
    int option = at + INTERFACE_OPTIONS;
    long snapLength = option <= end ? u32(bytes, at + SNAP_LENGTH) : 0;
    while (option + 4 < end) {
      int code = Bytes.u16(bytes, option, littleEndian);
      int value = option + 4;
      if (code == TIME_UNIT_OPTION) {
        int unit = Bytes.u8(bytes, value);
        ticksPerSecond = (long) Math.pow(unit < 0x80 ? 10 : 2, unit & 0x7F);
      } else if (code == TIME_OFFSET_OPTION && value + Long.BYTES <= end) {
        offsetSeconds = Bytes.i64(bytes, value, littleEndian);
      }
      option = value + ((Bytes.u16(bytes, option + 2, littleEndian) + 3) & -4);
    }
    int linkType = Bytes.u16(bytes, at + BODY, littleEndian);
    return new Port(linkType, snapLength, ticksPerSecond, offsetSeconds);
  }

  private boolean packet(long port, int at, int end, Frame frame) {
    byte[] bytes = frame.bytes;
    if (port >= ports.size() || at + DATA > end || u32(bytes, at + CAPTURED) > end - at - DATA) {
      return refuse();
    }
    long ticks = u32(bytes, at + TIME_HIGH) << 32 | u32(bytes, at + TIME_LOW);
    frame.timeNs = ports.get((int) port).timeNs(ticks);
    fill(frame, (int) port, at + DATA, u32(bytes, at + CAPTURED), u32(bytes, at + ORIGINAL));
    return true;
  }

  /** It has no time, and so keeps that of the frame before it. */
  private boolean simplePacket(int at, int end, Frame frame) {
    if (ports.isEmpty() || at + SIMPLE_DATA > end) {
      return refuse();
    }
    long original = u32(frame.bytes, at + BODY);
    long snapLength = ports.get(0).snapLength();
    long captured =
        Math.min(
            snapLength == 0 ? original : Math.min(original, snapLength), end - at - SIMPLE_DATA);
    fill(frame, 0, at + SIMPLE_DATA, captured, original);
    return true;
  }

  private void fill(Frame frame, int port, int start, long captured, long original) {
    frame.start = start;
    frame.end = start + (int) captured;
    frame.originalLength = (int) Math.min(original, LONGEST_BLOCK);
    frame.linkType = ports.get(port).linkType();
    frame.port = port;
    frame.hasOtherPorts = ports.size() > 1;
  }

  private boolean refuse() {
    unreadable++;
    return false;
  }

  private boolean isLittleEndian(byte[] bytes, int at) {
    return isSection(bytes, at) ? Bytes.i32(bytes, at + BODY) != BYTE_ORDER_MAGIC : littleEndian;
  }

  private long u32(byte[] bytes, int at) {
    return Bytes.u32(bytes, at, littleEndian);
  }
}
