package weft.source.otf2;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import weft.WeftException;
import weft.source.InputFile;

/** What the {@code .otf2} file says of the others: the sizes of their chunks. */
record Anchor(int eventChunkBytes, int definitionChunkBytes) {
  /** For a trace whose anchor is lost. */
  static final Anchor UNKNOWN = new Anchor(Records.UNKNOWN_CHUNK, Records.UNKNOWN_CHUNK);

  private static final byte[] MAGIC = "OTF2\0".getBytes(StandardCharsets.US_ASCII);
  private static final int MAGIC_AT = 2;
  private static final int EVENT_CHUNK_AT = 12;
  private static final int DEFINITION_CHUNK_AT = 20;
  private static final int SUBSTRATE_AT = 28;
  private static final int SION = 2;

  static boolean opens(byte[] head) {
    int end = MAGIC_AT + MAGIC.length;
    return Records.orderOf(head).isPresent()
        && head.length >= end
        && Arrays.equals(head, MAGIC_AT, end, MAGIC, 0, MAGIC.length);
  }

  /** Empty if the file is damaged. */
  static Optional<Anchor> read(InputFile file) {
    byte[] head = file.head();
    if (!opens(head) || head.length <= SUBSTRATE_AT) {
      return Optional.empty();
    }
    if (head[SUBSTRATE_AT] == SION) {
      throw new WeftException(
          file.name()
              + " keeps its events in SIONlib containers, which Weft does not read; trace again"
              + " with SCOREP_TRACING_USE_SION=false");
    }
    ByteBuffer fields = ByteBuffer.wrap(head).order(Records.orderOf(head).orElseThrow());
    long events = fields.getLong(EVENT_CHUNK_AT);
    long definitions = fields.getLong(DEFINITION_CHUNK_AT);
    return isChunkSize(events) && isChunkSize(definitions)
        ? Optional.of(new Anchor((int) events, (int) definitions))
        : Optional.empty();
  }

  private static boolean isChunkSize(long bytes) {
    return bytes >= Records.MIN_CHUNK_BYTES && bytes <= Records.MAX_CHUNK_BYTES;
  }
}
