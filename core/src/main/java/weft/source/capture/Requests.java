package weft.source.capture;

import weft.source.capture.transport.Operation;

/** The PSN space of a flow's own sends, writes, read requests and atomics. */
final class Requests {
  private static final int SMALLEST_MTU = 256;
  private static final int LARGEST_MTU = 4096;
  private static final long LONGEST_MESSAGE = 1L << 31;

  // More than any adapter keeps unacknowledged, and a 32nd of the space both ways together.
  static final long FAR = 1 << 18;
  private static final long FAR_AFTER_SILENCE = 1 << 12;
  private static final long SILENCE_NS = 1_000_000_000;
  private static final long PAUSE_NS = 100_000_000;

  // Longer than the acknowledgement timeouts in use, of which NCCL's 17 s is the longest.
  private static final long LONGEST_TIMEOUT_NS = 30 * SILENCE_NS;

  private static final int OPENING_BYTES = 32;

  final Reassembler.Waiting waiting = new Reassembler.Waiting();
  private final PsnWindow window;
  private final long openingHeaders;
  private final long openingPayload;

  /** What the latest request asked to read, or {@link Packet#UNKNOWN} if it was no read. */
  private long readLength = Packet.UNKNOWN;

  private long readAddress;

  Requests(Packet first) {
    window = new PsnWindow(first.psn);
    openingHeaders = headers(first);
    openingPayload = payload(first);
  }

  long position(int psn) {
    return window.position(psn);
  }

  boolean hasReached(int psn) {
    return window.position(psn) < window.next() + reserved(SMALLEST_MTU);
  }

  /** Whether the packet is new, and not a resend. */
  boolean add(Packet packet, long position) {
    boolean isRead = packet.opcode.operation() == Operation.READ_REQUEST;
    if (isRead && resumesLatestRead(packet, position)) {
      return false;
    }
    PsnWindow.Arrival arrival = window.add(position, slack(position - window.next()));
    if (arrival == PsnWindow.Arrival.NEW) {
      long asked = packet.remoteLength < 0 ? LONGEST_MESSAGE : packet.remoteLength;
      readLength = isRead ? asked : Packet.UNKNOWN;
      readAddress = packet.remoteAddress;
    } else if (isRead && arrival == PsnWindow.Arrival.LATE) {
      window.excuse(position + 1, reserved(packet.remoteLength, SMALLEST_MTU));
    }
    // An earlier read that is retried from its middle has a number that the first attempt reserved.
    return arrival != PsnWindow.Arrival.REPEATED
        && !(isRead && arrival == PsnWindow.Arrival.IN_SLACK && position > window.first());
  }

  /**
   * Whether the packet opens another connection on the same queue pair. Most programs start at a
   * random PSN. UCX always starts at 0, so there the packet must differ from the first one.
   */
  boolean isForeign(Packet packet, long idleNs) {
    long position = window.position(packet.psn);
    long ahead = position - window.next() - reserved(SMALLEST_MTU);
    if (ahead > FAR || window.next() - position > FAR) {
      return true;
    }
    if (idleNs < PAUSE_NS) {
      return false;
    }
    if (position == window.first()) {
      long payload = payload(packet);
      return idleNs > LONGEST_TIMEOUT_NS
          || headers(packet) != openingHeaders
          || (payload != 0 && openingPayload != 0 && payload != openingPayload);
    }
    return idleNs > SILENCE_NS && Math.max(ahead, window.first() - position) > FAR_AFTER_SILENCE;
  }

  /**
   * Packets that the capture lacks although the peer got them.
   *
   * @param acknowledged the peer's highest acknowledged PSN, or {@link Packet#UNKNOWN}
   * @param surely whether that peer is certain, so that packets after the last one seen count too
   */
  long missing(int acknowledged, boolean surely) {
    if (acknowledged == Packet.UNKNOWN) {
      return window.missingBefore(window.next());
    }
    long end = window.position(acknowledged) + 1;
    long unseen = end - window.next() - reserved(SMALLEST_MTU);
    return window.missingBefore(end) + (surely && unseen < FAR ? Math.max(0, unseen) : 0);
  }

  /** Whether it asks for the rest of that read, with the PSN that the rest would have had. */
  private boolean resumesLatestRead(Packet packet, long position) {
    long packets = position - window.next() + 1;
    long done = packet.remoteAddress - readAddress;
    return packets > 0
        && packet.remoteLength > 0
        && done + packet.remoteLength == readLength
        && done >= packets * SMALLEST_MTU
        && done <= packets * LARGEST_MTU
        && done == packets * Long.highestOneBit(done / packets);
  }

  /** A read takes one PSN for each packet of its answer, and no header gives the MTU. */
  private long slack(long skipped) {
    if (skipped <= 0 || readLength < 0) {
      return 0;
    }
    if (readLength == LONGEST_MESSAGE) {
      return skipped;
    }
    int mtu = SMALLEST_MTU;
    while (mtu < LARGEST_MTU && reserved(mtu) > skipped) {
      mtu *= 2;
    }
    return reserved(mtu);
  }

  private long reserved(int mtu) {
    return reserved(readLength, mtu);
  }

  /** The PSNs that a read takes besides its own. */
  private static long reserved(long length, int mtu) {
    return Math.max(0, length - 1) / mtu;
  }

  private static long headers(Packet packet) {
    return (long) packet.opcode.code() << 32 | packet.payloadLength;
  }

  /** A hash of the payload's start; 0 if that was not captured. */
  private static long payload(Packet packet) {
    int bytes = Math.min(packet.payloadLength, OPENING_BYTES);
    long hash = 0;
    for (int i = 0; i < bytes && bytes <= packet.payloadCaptured; i++) {
      hash = Packet.mix(hash + 1, packet.bytes[packet.payloadStart + i]);
    }
    return hash;
  }
}
