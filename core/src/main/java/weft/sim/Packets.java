package weft.sim;

import java.util.Arrays;

/**
 * The packets on their way, each a number. What every hop needs lies together in 16 bytes, since
 * the speed of a simulation is that of the processor's cache. Delivered packets are used again.
 */
final class Packets {
  static final int NONE = -1;

  private static final int CREDIT_BLOCK_BYTES = 64;

  /** The next in its queue, or among the free ones. */
  private static final int BEHIND = 0;

  /** The lane whose credit it has; {@link #NONE} in the adapter that sends it. */
  private static final int CREDITOR = 1;

  private static final int DESTINATION = 2;

  /** Its bytes on the wire, above its count of hops. */
  private static final int SIZE_AND_HOPS = 3;

  private static final int FIELDS = 4;
  private static final int HOP_BITS = 8;
  private static final int FIRST_CAPACITY = 1024;

  private int[] cells = new int[FIRST_CAPACITY * FIELDS];
  private long[] readyPs = new long[FIRST_CAPACITY];
  private Message[] messages = new Message[FIRST_CAPACITY];
  private int made;
  private int free = NONE;

  /** The room that so many bytes take in a buffer. */
  static int creditFor(int wireBytes) {
    return (wireBytes + CREDIT_BLOCK_BYTES - 1) & -CREDIT_BLOCK_BYTES;
  }

  int create(Message message, int wireBytes) {
    int packet = free == NONE ? grow() : free;
    free = free == NONE ? NONE : behind(packet);
    cells[packet * FIELDS + CREDITOR] = NONE;
    cells[packet * FIELDS + DESTINATION] = message.destination;
    cells[packet * FIELDS + SIZE_AND_HOPS] = wireBytes << HOP_BITS;
    messages[packet] = message;
    return packet;
  }

  void release(int packet) {
    setBehind(packet, free);
    free = packet;
  }

  int behind(int packet) {
    return cells[packet * FIELDS + BEHIND];
  }

  void setBehind(int packet, int next) {
    cells[packet * FIELDS + BEHIND] = next;
  }

  int creditor(int packet) {
    return cells[packet * FIELDS + CREDITOR];
  }

  void setCreditor(int packet, int lane) {
    cells[packet * FIELDS + CREDITOR] = lane;
  }

  int destination(int packet) {
    return cells[packet * FIELDS + DESTINATION];
  }

  int wireBytes(int packet) {
    return cells[packet * FIELDS + SIZE_AND_HOPS] >>> HOP_BITS;
  }

  int creditBytes(int packet) {
    return creditFor(wireBytes(packet));
  }

  /** Counts one more, and gives the count. */
  int hop(int packet) {
    return ++cells[packet * FIELDS + SIZE_AND_HOPS] & ((1 << HOP_BITS) - 1);
  }

  /** It cannot leave the node that it is in before this. */
  long readyPs(int packet) {
    return readyPs[packet];
  }

  void setReadyPs(int packet, long timePs) {
    readyPs[packet] = timePs;
  }

  Message message(int packet) {
    return messages[packet];
  }

  private int grow() {
    if (made == messages.length) {
      cells = Arrays.copyOf(cells, 2 * made * FIELDS);
      readyPs = Arrays.copyOf(readyPs, 2 * made);
      messages = Arrays.copyOf(messages, 2 * made);
    }
    return made++;
  }
}
