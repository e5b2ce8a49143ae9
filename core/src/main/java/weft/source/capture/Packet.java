package weft.source.capture;

import it.unimi.dsi.fastutil.HashCommon;
import weft.source.capture.transport.Address;

/** The decoded headers of a frame. Which fields are set depends on its {@link Kind}. */
final class Packet {
  static final int UNKNOWN = -1;

  enum Kind {
    RDMA,
    /**
     * Ethernet flow control. Its body is at {@code payloadStart}, its sender in {@code sourceLow}.
     */
    PAUSE,
    /** RDMA whose transport header the snap length cut off, or a frame cut before it could tell. */
    CUT,
    /** RDMA whose lengths contradict each other. */
    MALFORMED,
    TCP,
    IPOIB,
    UNKNOWN_LINK,
    OTHER
  }

  enum Protocol {
    IB,
    ROCEV1,
    ROCEV2
  }

  Kind kind = Kind.OTHER;
  long timeNs;
  int linkType;

  /** Which of the file's interfaces saw it. */
  int port;

  boolean hasOtherPorts;

  Protocol protocol = Protocol.IB;
  int wireBytes;
  int lane;
  int serviceLevel;
  boolean congested;

  /** IPv4's identification, which tells a resend from a second sighting; else 0. */
  int ipId;

  // As in Address.
  long sourceHigh;
  long sourceLow;
  long destinationHigh;
  long destinationLow;

  Opcode opcode = Opcode.of(0);
  int destinationQp;

  /** Of a datagram; else {@link #UNKNOWN}. */
  int sourceQp;

  int psn;

  /** The first byte of the AETH, or {@link #UNKNOWN}. */
  int syndrome;

  long remoteAddress;
  int remoteKey;

  /** Of a whole write or read, or {@link #UNKNOWN}. */
  long remoteLength;

  /** By the headers. */
  int payloadLength;

  byte[] bytes = {};
  int payloadStart;
  int payloadCaptured;

  Address source() {
    return new Address(sourceHigh, sourceLow);
  }

  Address destination() {
    return new Address(destinationHigh, destinationLow);
  }

  boolean isRnrNak() {
    return syndrome >> 5 == 1;
  }

  boolean isNak() {
    return syndrome >> 5 == 3;
  }

  /** A hash of the two addresses, in order. */
  long route() {
    return route(sourceHigh, sourceLow, destinationHigh, destinationLow);
  }

  static long route(Address from, Address to) {
    return route(from.high(), from.low(), to.high(), to.low());
  }

  /** Arbitrary odd factors. The products do not wait for each other, as rounds of mixing would. */
  private static long route(long fromHigh, long fromLow, long toHigh, long toLow) {
    return (fromHigh * 0xC2B2AE3D27D4EB4FL + fromLow * 0x165667B19E3779F9L)
        + (toHigh * 0x85EBCA77C2B2AE63L + toLow * 0x27D4EB2F165667C5L);
  }

  /**
   * A hash of what is the same wherever on its path, and with whatever snap length, the packet was
   * captured.
   */
  long fingerprint() {
    if (kind == Kind.PAUSE) {
      return mix(sourceLow, Bytes.i32(bytes, payloadStart));
    }
    long numbers = (long) opcode.code() << 48 | (long) destinationQp << 24 | psn;
    return mix(mix(route(), numbers), (long) ipId << 32 | payloadLength);
  }

  static long mix(long hash, long value) {
    return HashCommon.mix(Long.rotateLeft(hash, Integer.SIZE) * 0xD6E8FEB86659FD93L + value);
  }
}
