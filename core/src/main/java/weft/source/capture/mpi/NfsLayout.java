package weft.source.capture.mpi;

import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;
import weft.table.MessageKind;

/**
 * NFS on RPC over RDMA. A message is the bulk data of one call or reply: what the server reads or
 * writes before it replies, or the data inside a WRITE call.
 */
final class NfsLayout implements Layout {
  static final int PORT = 20049;

  private static final int VERSION_AT = 4;
  private static final int CREDITS_AT = 8;
  private static final int KIND_AT = 12;
  private static final int CHUNK_LISTS_AT = 16;
  private static final int LAST_KIND = 4;
  private static final int MAX_CREDITS = 1 << 16;
  // Calls and replies without file data or directory entries are shorter.
  private static final int MIN_INLINE_BULK_BYTES = 1024;

  private long firstNs;
  private long written;
  private long read;

  @Override
  public Fit read(Message message, Reading reading) {
    if (written + read == 0) {
      firstNs = message.firstNs();
    }
    switch (message.operation()) {
      case SEND -> {
        return rpc(message, reading);
      }
      case WRITE -> written += message.length();
      case READ_REQUEST -> read += message.length();
      default -> {}
    }
    return Fit.BULK;
  }

  private Fit rpc(Message message, Reading reading) {
    Head head = message.head();
    if (head.limit() < CHUNK_LISTS_AT) {
      return message.length() < CHUNK_LISTS_AT ? Fit.MISFIT : Fit.CUT;
    }
    long credits = NfsCall.word(head, CREDITS_AT);
    if (NfsCall.word(head, VERSION_AT) != 1
        || NfsCall.word(head, KIND_AT) > LAST_KIND
        || credits > MAX_CREDITS) {
      return Fit.MISFIT;
    }
    long sent = written + inlineBytes(message);
    if (sent > 0) {
      reading.sent(firstNs, MessageKind.STORAGE, sent);
    }
    if (read > 0) {
      reading.fetched(firstNs, read);
    }
    written = 0;
    read = 0;
    return credits > 1 && NfsCall.word(head, KIND_AT) == 0 ? Fit.CONVINCING : Fit.POSSIBLE;
  }

  private static long inlineBytes(Message message) {
    long bytes = NfsCall.inlineWriteBytes(message.head(), CHUNK_LISTS_AT);
    if (bytes >= 0 && bytes < message.length()) {
      return bytes;
    }
    return message.length() >= MIN_INLINE_BULK_BYTES ? message.length() : 0;
  }
}
