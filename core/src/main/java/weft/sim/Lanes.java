package weft.sim;

import static weft.sim.Packets.NONE;

/**
 * The virtual lanes of all ports, each a number. A lane is a queue, with the credit for the buffer
 * at its link's far end.
 *
 * <p>The packets at its front have credit and wait only for the wire. From the first unfunded one
 * on, they still take up the buffer of the link that they came by. That is how congestion spreads.
 */
final class Lanes {
  /** Is told that a lane may have a packet to send, or may have begun to wait for credit. */
  interface Listener {
    void changed(int channel, long nowPs);
  }

  private static final int HEAD = 0;
  private static final int TAIL = 1;
  private static final int UNFUNDED = 2;
  private static final int LOANED_BYTES = 3;
  private static final int UNFUNDED_BYTES = 4;
  private static final int MOST_LOANED_BYTES = 5;
  private static final int CHANNEL = 6;
  private static final int FIELDS = 8;

  private final Packets packets;
  private final Listener listener;
  private final int perPort;
  private final int capacityBytes;
  private final int[] cells;

  Lanes(int channels, Settings settings, Packets packets, Listener listener) {
    this.packets = packets;
    this.listener = listener;
    perPort = settings.lanes();
    capacityBytes =
        settings.bufferPackets()
            / perPort
            * Packets.creditFor(settings.packetBytes() + settings.headerBytes());
    cells = new int[channels * perPort * FIELDS];
    for (int lane = 0; lane < count(); lane++) {
      cells[lane * FIELDS + HEAD] = NONE;
      cells[lane * FIELDS + UNFUNDED] = NONE;
      cells[lane * FIELDS + CHANNEL] = lane / perPort;
    }
  }

  int count() {
    return cells.length / FIELDS;
  }

  int of(int channel, int number) {
    return channel * perPort + number;
  }

  int channel(int lane) {
    return cells[lane * FIELDS + CHANNEL];
  }

  void add(int lane, int packet, long nowPs) {
    int at = lane * FIELDS;
    packets.setBehind(packet, NONE);
    if (cells[at + HEAD] == NONE) {
      cells[at + HEAD] = packet;
    } else {
      packets.setBehind(cells[at + TAIL], packet);
    }
    cells[at + TAIL] = packet;
    cells[at + UNFUNDED_BYTES] += packets.creditBytes(packet);
    if (cells[at + UNFUNDED] == NONE) {
      cells[at + UNFUNDED] = packet;
      fund(lane, nowPs);
    }
  }

  /** A packet has left the buffer at the far end. */
  void repay(int lane, int bytes, long nowPs) {
    cells[lane * FIELDS + LOANED_BYTES] -= bytes;
    if (unfunded(lane) != NONE) {
      fund(lane, nowPs);
    }
  }

  /** Removes the first packet, if it has credit. */
  int take(int lane) {
    int packet = cells[lane * FIELDS + HEAD];
    if (packet == unfunded(lane)) {
      return NONE;
    }
    cells[lane * FIELDS + HEAD] = packets.behind(packet);
    return packet;
  }

  /** The first of the packets without credit, the others being behind it. */
  int unfunded(int lane) {
    return cells[lane * FIELDS + UNFUNDED];
  }

  int loanedBytes(int lane) {
    return cells[lane * FIELDS + LOANED_BYTES];
  }

  int mostLoanedBytes(int lane) {
    return cells[lane * FIELDS + MOST_LOANED_BYTES];
  }

  /** What adaptive routing compares. */
  int loadBytes(int lane) {
    return loanedBytes(lane) + cells[lane * FIELDS + UNFUNDED_BYTES];
  }

  long queuedBytes(int lane) {
    long bytes = 0;
    for (int packet = cells[lane * FIELDS + HEAD];
        packet != NONE;
        packet = packets.behind(packet)) {
      bytes += packets.wireBytes(packet);
    }
    return bytes;
  }

  private void fund(int lane, long nowPs) {
    int at = lane * FIELDS;
    for (int packet = unfunded(lane); packet != NONE; packet = unfunded(lane)) {
      int bytes = packets.creditBytes(packet);
      int loaned = cells[at + LOANED_BYTES] + bytes;
      if (loaned > capacityBytes) {
        break;
      }
      cells[at + UNFUNDED] = packets.behind(packet);
      cells[at + UNFUNDED_BYTES] -= bytes;
      cells[at + LOANED_BYTES] = loaned;
      cells[at + MOST_LOANED_BYTES] = Math.max(cells[at + MOST_LOANED_BYTES], loaned);
      int previous = packets.creditor(packet);
      packets.setCreditor(packet, lane);
      if (previous != NONE) {
        repay(previous, bytes, nowPs);
      }
    }
    listener.changed(cells[at + CHANNEL], nowPs);
  }
}
