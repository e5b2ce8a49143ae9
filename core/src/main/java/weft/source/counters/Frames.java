package weft.source.counters;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Finds the intact frames of a counter file, passing over what lies between them. */
final class Frames {
  static final String MAGIC = "WEFTCNT1";

  private static final byte[] MAGIC_BYTES = MAGIC.getBytes(StandardCharsets.US_ASCII);
  private static final int LENGTH_AT = 8;
  private static final int CRC_AT = 12;
  private static final int HEADER_BYTES = 16;
  private static final int MAX_PAYLOAD_BYTES = 1 << 24;
  static final int MAX_FRAME_BYTES = HEADER_BYTES + MAX_PAYLOAD_BYTES;

  private final InputStream in;
  private long skippedBytes;
  private long frameBytes;

  Frames(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** The next payload, or null at the end. */
  @Nullable ByteBuffer next() throws IOException {
    while (true) {
      in.mark(MAX_FRAME_BYTES);
      ByteBuffer payload = intactPayload();
      if (payload != null) {
        frameBytes += HEADER_BYTES + payload.limit();
        return payload;
      }
      // A cut-off frame's length may reach into the frames that a later sampler appended.
      in.reset();
      if (in.read() < 0) {
        return null;
      }
      skippedBytes++;
    }
  }

  /** Where in the input the last frame ends, if one was just returned. */
  long offset() {
    return frameBytes + skippedBytes;
  }

  long skippedBytes() {
    return skippedBytes;
  }

  private @Nullable ByteBuffer intactPayload() throws IOException {
    byte[] header = in.readNBytes(HEADER_BYTES);
    if (header.length < HEADER_BYTES
        || !Arrays.equals(header, 0, LENGTH_AT, MAGIC_BYTES, 0, LENGTH_AT)) {
      return null;
    }
    int length = littleEndian(header).getInt(LENGTH_AT);
    if (length <= 0 || length >= MAX_PAYLOAD_BYTES) {
      return null;
    }
    byte[] payload = in.readNBytes(length);
    CRC32 crc = new CRC32();
    crc.update(payload);
    boolean intact =
        payload.length == length && (int) crc.getValue() == littleEndian(header).getInt(CRC_AT);
    return intact ? littleEndian(payload) : null;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
