package weft.source.capture.transport;

import weft.table.RowSink;

/** Turns the transport messages of one capture into endpoints and messages. */
public interface UpperLayer {
  /** The endpoint ids at the two ends of a flow. */
  record Ends(int src, int dst) {}

  /** Knows the ends of every flow. */
  interface Placement {
    Ends of(Flow flow);
  }

  /**
   * Takes each message once, however often it was sent or captured, when its last packet is there.
   * Datagrams of management flows come too. Messages of one flow come in the order of sending, but
   * for those that waited for a missing packet.
   */
  void message(Message message);

  /**
   * Writes {@code endpoints}, whose times must cover the span, and {@code messages}. Called once,
   * and only if there is a flow.
   */
  Placement finish(Connections connections, RowSink sink);
}
