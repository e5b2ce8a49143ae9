package weft.sim;

import java.util.function.LongConsumer;

/** Bytes on their way between two terminals. */
final class Message {
  final int source;
  final int destination;
  final long bytes;
  final long readyPs;

  private final LongConsumer whenDelivered;
  private long missingPackets;

  /** {@code whenDelivered} is given the time. */
  Message(
      int source,
      int destination,
      long bytes,
      int packetBytes,
      long readyPs,
      LongConsumer whenDelivered) {
    this.source = source;
    this.destination = destination;
    this.bytes = bytes;
    this.readyPs = readyPs;
    this.whenDelivered = whenDelivered;
    missingPackets = Math.max(0, bytes - 1) / packetBytes + 1;
  }

  void packetArrived(long nowPs) {
    if (--missingPackets == 0) {
      whenDelivered.accept(nowPs);
    }
  }
}
