package weft.source.capture.transport;

/** The kinds of queue pair. */
public enum Service {
  /** Reliable connection. */
  RC,
  /** Unreliable connection: no acknowledgements. */
  UC,
  /** Unreliable datagram: one packet a message, from any queue pair. */
  UD,
  /** Extended reliable connection. */
  XRC,
  /** Reliable datagram, vendor transports, and flows of notifications alone. Has no messages. */
  OTHER
}
