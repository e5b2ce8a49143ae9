package weft.source.capture.mpi;

import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.Operation;
import weft.table.MessageKind;

/** NVMe over Fabrics. A message is the data of one read or write command. */
final class NvmeLayout implements Layout {
  static final int PORT = 4420;

  private static final int COMMAND_BYTES = 64;
  private static final int COMPLETION_BYTES = 16;
  private static final int WRITE = 1;
  private static final int READ = 2;
  private static final int FLAGS_AT = 1;
  // Fabrics require scatter-gather lists. The two low bits fuse commands.
  private static final int FLAGS_MASK = 0xFC;
  private static final int USES_LISTS = 0x40;
  private static final int NAMESPACE_AT = 4;
  private static final int RESERVED_AT = 8;
  private static final int LENGTH_AT = 32;
  private static final int DESCRIPTOR_AT = 39;
  private static final int BLOCKS_AT = 48;
  private static final int INLINE = 0x01;
  private static final int KEYED = 0x40;
  private static final int KEYED_TO_INVALIDATE = 0x4F;
  private static final int KEYED_LENGTH_MASK = 0xFFFFFF;
  private static final int MIN_BLOCK_BYTES = 512;

  @Override
  public Fit read(Message message, Reading reading) {
    if (message.operation() != Operation.SEND) {
      return Fit.BULK;
    }
    if (message.length() < COMMAND_BYTES) {
      return message.length() == COMPLETION_BYTES ? Fit.POSSIBLE : Fit.MISFIT;
    }
    Head head = message.head();
    if (head.limit() > FLAGS_AT && (head.get(FLAGS_AT) & FLAGS_MASK) != USES_LISTS) {
      return Fit.MISFIT;
    }
    return head.limit() > DESCRIPTOR_AT ? command(message, reading) : Fit.CUT;
  }

  private static Fit command(Message message, Reading reading) {
    Head head = message.head();
    int descriptor = head.get(DESCRIPTOR_AT);
    boolean inline = descriptor == INLINE;
    long bytes = head.getInt(LENGTH_AT) & KEYED_LENGTH_MASK;
    if (!(inline || descriptor == KEYED || descriptor == KEYED_TO_INVALIDATE)
        || message.length() != COMMAND_BYTES + (inline ? bytes : 0)) {
      return Fit.MISFIT;
    }
    if (movesBlocks(head, bytes)) {
      if (head.get(0) == WRITE) {
        reading.sent(message.firstNs(), MessageKind.STORAGE, bytes);
      } else if (head.get(0) == READ) {
        reading.fetched(message.firstNs(), bytes);
      }
    }
    return head.getLong(RESERVED_AT) == 0 ? Fit.CONVINCING : Fit.POSSIBLE;
  }

  /** The admin queue uses the same opcodes for other commands, which name no namespace's blocks. */
  private static boolean movesBlocks(Head head, long bytes) {
    int blocks = head.limit() < BLOCKS_AT + Short.BYTES ? 1 : head.getChar(BLOCKS_AT) + 1;
    return head.getInt(NAMESPACE_AT) > 0
        && bytes % blocks == 0
        && bytes / blocks >= MIN_BLOCK_BYTES;
  }
}
