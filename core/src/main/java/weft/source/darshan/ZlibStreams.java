package weft.source.darshan;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Unpacks zlib streams that follow each other. The JDK's stream stops after the first. */
final class ZlibStreams extends InputStream {
  private final InputStream packed;
  private final Inflater inflater = new Inflater();
  private final byte[] input = new byte[1 << 16];
  private int inputEnd;
  private long checkedBytes;

  ZlibStreams(InputStream packed) {
    this.packed = packed;
  }

  /** The length of the streams that have passed their checksum so far. */
  long checkedBytes() {
    return checkedBytes;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (length > 0) {
      int count = inflate(target, offset, length);
      if (count > 0) {
        return count;
      }
      if (inflater.finished()) {
        startNextStream();
      } else if (inflater.needsDictionary()) {
        throw new ZipException("a stream asks for a dictionary");
      } else if (inflater.needsInput() && !refill()) {
        return -1;
      }
    }
    return 0;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    packed.close();
  }

  private int inflate(byte[] target, int offset, int length) throws IOException {
    try {
      return inflater.inflate(target, offset, length);
    } catch (DataFormatException e) {
      throw new IOException(e);
    }
  }

  private void startNextStream() {
    int left = inflater.getRemaining();
    checkedBytes += inflater.getBytesWritten();
    inflater.reset();
    inflater.setInput(input, inputEnd - left, left);
  }

  private boolean refill() throws IOException {
    int count = packed.read(input);
    if (count < 0) {
      if (inflater.getBytesRead() > 0) {
        throw new EOFException("a stream has no end");
      }
      return false;
    }
    inputEnd = count;
    inflater.setInput(input, 0, count);
    return true;
  }
}
