package weft.source.darshan;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads the fields of an unpacked region in turn, in the byte order of the log's writer. */
final class Fields implements Closeable {
  private final InputStream in;
  private final ByteOrder order;
  private long remaining;

  Fields(InputStream in, ByteOrder order, long length) {
    this.in = in;
    this.order = order;
    this.remaining = length;
  }

  long remaining() {
    return remaining;
  }

  /** Callers bound {@code length}; it is never taken from the log unchecked. */
  ByteBuffer next(int length) throws IOException {
    byte[] bytes = new byte[length];
    if (length > remaining || in.readNBytes(bytes, 0, length) < length) {
      throw new EOFException();
    }
    remaining -= length;
    return ByteBuffer.wrap(bytes).order(order);
  }

  /** A field of fixed length, up to its first NUL. */
  String text(int length) throws IOException {
    String text = new String(next(length).array(), StandardCharsets.UTF_8);
    int end = text.indexOf('\0');
    return end < 0 ? text : text.substring(0, end);
  }

  /** Text that a NUL ends. */
  String terminatedText(int maxLength) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    while (remaining > 0 && text.size() <= maxLength) {
      remaining--;
      int next = in.read();
      if (next == 0) {
        return text.toString(StandardCharsets.UTF_8);
      }
      text.write(next);
    }
    throw new EOFException();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
