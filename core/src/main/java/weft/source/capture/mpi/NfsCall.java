package weft.source.capture.mpi;

import weft.source.capture.transport.Head;

/** Finds the data length in an NFS WRITE call of version 3 or 4. */
final class NfsCall {
  private static final long UNKNOWN = -1;
  private static final int WORD = 4;
  private static final int CHUNK_LISTS = 3;
  private static final int NFS_PROGRAM = 100_003;

  // From the start of the RPC header.
  private static final int DIRECTION_AT = 4;
  private static final int PROGRAM_AT = 12;
  private static final int VERSION_AT = 16;
  private static final int PROCEDURE_AT = 20;
  private static final int CREDENTIAL_AT = 24;

  private static final int V3_WRITE = 7;
  private static final int V3_BYTES_BEFORE_LENGTH = 16;
  private static final int V4_COMPOUND = 1;
  private static final int V4_SEQUENCE = 53;
  private static final int V4_SEQUENCE_BYTES = 32;
  private static final int V4_PUT_HANDLE = 22;
  private static final int V4_WRITE = 38;
  private static final int V4_BYTES_BEFORE_LENGTH = 28;

  private NfsCall() {}

  /** Negative unless this is a WRITE without chunks whose length was captured. */
  static long inlineWriteBytes(Head head, int chunkListsAt) {
    long rpc = chunkListsAt;
    for (int list = 0; list < CHUNK_LISTS; list++, rpc += WORD) {
      if (word(head, rpc) != 0) {
        return UNKNOWN;
      }
    }
    if (word(head, rpc + DIRECTION_AT) != 0 || word(head, rpc + PROGRAM_AT) != NFS_PROGRAM) {
      return UNKNOWN;
    }
    long verifier = afterOpaque(head, rpc + CREDENTIAL_AT + WORD);
    long arguments = afterOpaque(head, verifier + WORD);
    long version = word(head, rpc + VERSION_AT);
    long procedure = word(head, rpc + PROCEDURE_AT);
    if (version == 3 && procedure == V3_WRITE) {
      return word(head, afterOpaque(head, arguments) + V3_BYTES_BEFORE_LENGTH);
    }
    return version == 4 && procedure == V4_COMPOUND ? compound(head, arguments) : UNKNOWN;
  }

  /** A big-endian unsigned word, or a negative number beyond the head. */
  static long word(Head head, long at) {
    return at + WORD > head.limit()
        ? UNKNOWN
        : Integer.toUnsignedLong(Integer.reverseBytes(head.getInt((int) at)));
  }

  private static long compound(Head head, long arguments) {
    // A label, the minor version and the number of operations come first.
    long at = afterOpaque(head, arguments) + 2 * WORD;
    if (word(head, at) == V4_SEQUENCE) {
      at += WORD + V4_SEQUENCE_BYTES;
    }
    if (word(head, at) == V4_PUT_HANDLE) {
      at = afterOpaque(head, at + WORD);
    }
    return word(head, at) == V4_WRITE ? word(head, at + WORD + V4_BYTES_BEFORE_LENGTH) : UNKNOWN;
  }

  private static long afterOpaque(Head head, long at) {
    return at + WORD + ((word(head, at) + WORD - 1) & -WORD);
  }
}
