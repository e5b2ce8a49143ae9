package weft.source.capture.transport;

/** What a transport message does. */
public enum Operation {
  SEND,
  WRITE,
  /** Asks for data, and carries none. Its length is the length asked for. */
  READ_REQUEST,
  /** The answer to a read request, on the flow in which the data moves. */
  READ_DATA,
  /** A request to change 8 bytes. */
  ATOMIC
}
