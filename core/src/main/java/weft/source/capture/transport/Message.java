package weft.source.capture.transport;

/**
 * A reassembled transport message. The reader reuses the object and its {@link #head}, so both are
 * valid only during the call that passes them.
 */
public interface Message {
  /** The most payload that {@link #head} holds. */
  int HEAD_BYTES = 256;

  Flow flow();

  Operation operation();

  /** When its first packet was first seen. */
  long firstNs();

  long lastNs();

  /** Of the payload, from the headers, whatever the snap length. */
  long length();

  /** The remote key of a write, a read request or an atomic; else 0. */
  int remoteKey();

  /** The remote address of a write, a read request or an atomic; else 0. */
  long remoteAddress();

  /**
   * The start of the payload. It is shorter if the snap length cut it, and empty if the first
   * packet was not captured.
   */
  Head head();

  /** False if the capture misses a packet of it. The length may then be wrong. */
  boolean isWhole();
}
