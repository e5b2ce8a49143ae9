package weft.source.capture;

import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.Operation;

/** Packets of one message at consecutive positions. With both its ends, it is the message. */
final class Piece implements Message {
  private static final int ATOMIC_BYTES = 8;

  private final Head head = new Head();
  private final byte[] keptHead = new byte[HEAD_BYTES];
  private Flow flow;
  private Operation operation = Operation.SEND;
  private long firstNs;
  private long lastNs;
  private long length;
  private long announcedLength;
  private int remoteKey;
  private long remoteAddress;
  private boolean hasGap;

  /** The payload of every packet but the last: the path MTU. 0 until one is seen. */
  private int packetLength;

  long from;
  long to;
  boolean hasStart;
  boolean hasEnd;

  /** The piece before this one in its flow, or the next in the pool. */
  @Nullable Piece link;

  Piece(Flow flow) {
    this.flow = flow;
  }

  /** If the packet is a whole message, its head lasts only as long as the packet. */
  void begin(Flow flow, Operation operation, Packet packet, long position) {
    this.flow = flow;
    this.operation = operation;
    hasStart = packet.opcode.starts();
    from = position;
    firstNs = packet.timeNs;
    lastNs = packet.timeNs;
    length = 0;
    packetLength = 0;
    hasGap = false;
    announcedLength = operation == Operation.ATOMIC ? ATOMIC_BYTES : packet.remoteLength;
    remoteKey = packet.remoteKey;
    remoteAddress = packet.remoteAddress;
    int headBytes = hasStart ? Math.min(packet.payloadCaptured, HEAD_BYTES) : 0;
    append(packet, position);
    if (isWhole()) {
      head.show(packet.bytes, packet.payloadStart, headBytes);
    } else {
      System.arraycopy(packet.bytes, packet.payloadStart, keptHead, 0, headBytes);
      head.show(keptHead, 0, headBytes);
    }
  }

  void append(Packet packet, long position) {
    to = position + 1;
    hasEnd = packet.opcode.ends();
    lastNs = Math.max(lastNs, packet.timeNs);
    length += packet.payloadLength;
    packetLength = hasEnd ? packetLength : packet.payloadLength;
  }

  /** Whether a packet at this position can be of the same message. */
  boolean reaches(long position, Operation other, boolean starts) {
    // A read that is retried from its middle is answered as if it began there.
    boolean resumes = operation == Operation.READ_DATA && position == to;
    return !hasEnd
        && operation == other
        && (!starts || resumes)
        && (announcedLength < 0 || (position - from) * packetLength < announcedLength);
  }

  /** Takes in a later piece. Packets between the two count as full. */
  void join(Piece later) {
    packetLength = Math.max(packetLength, later.packetLength);
    hasGap |= later.from > to || later.hasGap;
    length += (later.from - to) * packetLength + later.length;
    to = later.to;
    hasEnd = later.hasEnd;
    firstNs = Math.min(firstNs, later.firstNs);
    lastNs = Math.max(lastNs, later.lastNs);
  }

  @Override
  public Flow flow() {
    return flow;
  }

  @Override
  public Operation operation() {
    return operation;
  }

  @Override
  public long firstNs() {
    return firstNs;
  }

  @Override
  public long lastNs() {
    return lastNs;
  }

  @Override
  public long length() {
    return announcedLength < 0 ? length : announcedLength;
  }

  @Override
  public int remoteKey() {
    return remoteKey;
  }

  @Override
  public long remoteAddress() {
    return remoteAddress;
  }

  @Override
  public Head head() {
    return head;
  }

  @Override
  public boolean isWhole() {
    return hasStart && hasEnd && !hasGap;
  }
}
