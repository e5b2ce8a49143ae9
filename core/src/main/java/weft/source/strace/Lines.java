package weft.source.strace;

import java.io.IOException;
import java.io.InputStream;

/** Cuts a stream into lines, in a buffer of fixed size. A longer line loses its middle. */
final class Lines {
  private static final int BUFFER_BYTES = 1 << 18;

  /** Of each end of a long line: room for a call's paths, and for its result. */
  private static final int KEPT_BYTES = 1 << 15;

  /** How much of a line there is. */
  enum Extent {
    WHOLE,
    WITHOUT_MIDDLE,
    /** The stream ended before a line break. */
    OPEN_ENDED
  }

  /** Takes each line, which is valid only during the call. */
  interface Reader {
    void line(byte[] bytes, int from, int to, Extent extent);
  }

  private Lines() {}

  /** If reading fails, the lines before that have been passed on. */
  static void read(InputStream in, Reader reader) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    Extent extent = Extent.WHOLE;
    int held = 0;
    for (int count; (count = in.read(buffer, held, buffer.length - held)) >= 0; ) {
      int end = held + count;
      int from = 0;
      for (int at = held; (at = Bytes.indexOf(buffer, at, end, '\n')) < end; from = ++at) {
        reader.line(buffer, from, at, extent);
        extent = Extent.WHOLE;
      }
      held = end - from;
      if (held == buffer.length) {
        System.arraycopy(buffer, held - KEPT_BYTES, buffer, KEPT_BYTES, KEPT_BYTES);
        held = 2 * KEPT_BYTES;
        extent = Extent.WITHOUT_MIDDLE;
      } else if (from > 0) {
        System.arraycopy(buffer, from, buffer, 0, held);
      }
    }
    if (held > 0) {
      reader.line(buffer, 0, held, Extent.OPEN_ENDED);
    }
  }
}
