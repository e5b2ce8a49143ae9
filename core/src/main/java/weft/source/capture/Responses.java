package weft.source.capture;

/**
 * The PSN space of the data that a flow returns for its peer's reads. The numbers are the peer's,
 * so between two reads they skip what the peer's other requests took.
 */
final class Responses {
  final Reassembler.Waiting waiting = new Reassembler.Waiting();
  private final PsnWindow window;
  private boolean insideRead;

  Responses(Packet first) {
    window = new PsnWindow(first.psn);
  }

  /**
   * Between reads the peer may use more than half of all numbers, which would look like a step
   * back. Nothing is resent from that far back.
   */
  long position(int psn) {
    long position = window.position(psn);
    return window.next() - position > Requests.FAR ? position + (1 << 24) : position;
  }

  /** Whether the packet is new, and not a resend. */
  boolean add(Packet packet, long position) {
    long skipped = position - window.next();
    boolean starts = packet.opcode.starts();
    // Where only one end of a read is lacking, only one packet is known to be missing.
    long slack = insideRead && !starts ? 0 : !insideRead && starts ? skipped : skipped - 1;
    PsnWindow.Arrival arrival = window.add(position, slack);
    if (arrival == PsnWindow.Arrival.NEW) {
      insideRead = !packet.opcode.ends();
    }
    return arrival != PsnWindow.Arrival.REPEATED;
  }

  long missing() {
    return window.missingBefore(window.next());
  }
}
