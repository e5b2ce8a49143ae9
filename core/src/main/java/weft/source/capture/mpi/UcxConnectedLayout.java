package weft.source.capture.mpi;

import weft.source.capture.transport.Message;
import weft.source.capture.transport.Operation;

/** UCX on a reliable connection: a prefix that ends with the message id, then the body. */
final class UcxConnectedLayout implements Layout {
  static final int VERBS_PREFIX_BYTES = 1;
  static final int MLX5_PREFIX_BYTES = 2;

  private static final int ID_MASK = 0x1F;
  // The other three bits are flow control. All of them together grant credits and carry nothing.
  private static final int BARE_GRANT = 0xE0;
  private static final int MAX_GRANT_BYTES = 16;

  private final int prefixBytes;
  private final UcxMessages messages;

  UcxConnectedLayout(int prefixBytes, UcxMessages messages) {
    this.prefixBytes = prefixBytes;
    this.messages = messages;
  }

  @Override
  public Fit read(Message message, Reading reading) {
    if (message.operation() != Operation.SEND) {
      return Fit.BULK;
    }
    if (message.head().limit() < prefixBytes) {
      return message.length() < prefixBytes ? Fit.MISFIT : Fit.CUT;
    }
    int last = message.head().get(prefixBytes - 1);
    if ((last & BARE_GRANT) == BARE_GRANT) {
      return message.length() <= MAX_GRANT_BYTES ? Fit.POSSIBLE : Fit.MISFIT;
    }
    return messages.read(message, last & ID_MASK, prefixBytes, reading);
  }
}
