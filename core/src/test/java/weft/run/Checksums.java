package weft.run;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Seals a recording's changed bytes, so that the change reaches the decoder. */
final class Checksums {
  private static final int BLOCK_HEADER_BYTES = 80;
  private static final int FRAME_HEADER_BYTES = 16;

  private Checksums() {}

  /** A trace or a counter log, with right sums for as long as its lengths make sense. */
  static byte[] mended(byte[] file) {
    ByteBuffer bytes = ByteBuffer.wrap(file.clone()).order(ByteOrder.LITTLE_ENDIAN);
    boolean counters = new String(file, StandardCharsets.ISO_8859_1).startsWith("WEFTCNT1");
    int header = counters ? FRAME_HEADER_BYTES : BLOCK_HEADER_BYTES;
    for (int at = 0; at + header <= file.length; ) {
      int length = bytes.getInt(at + (counters ? 8 : 16));
      if (length < 0 || length > file.length - at - header) {
        break;
      }
      if (counters) {
        CRC32 sum = new CRC32();
        sum.update(file, at + header, length);
        bytes.putInt(at + 12, (int) sum.getValue());
      } else {
        bytes.putLong(at + 8, ofBlock(file, at + 16, header - 16 + length));
      }
      at += header + length;
    }
    return bytes.array();
  }

  private static long ofBlock(byte[] bytes, int start, int length) {
    ByteBuffer words = ByteBuffer.allocate((length + 7) / 8 * 8).order(ByteOrder.LITTLE_ENDIAN);
    words.put(bytes, start, length).rewind();
    long plain = 0;
    long weighted = 0;
    while (words.hasRemaining()) {
      plain += words.getLong();
      weighted += plain;
    }
    return weighted ^ Long.rotateLeft(plain, 32);
  }
}
