package weft.source.darshan;

/** Nothing can be had from a log. The message continues a sentence that opens with its name. */
final class UnreadableLog extends Exception {
  private static final long serialVersionUID = 1L;

  UnreadableLog(String message) {
    super(message);
  }
}
