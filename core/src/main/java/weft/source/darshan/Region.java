package weft.source.darshan;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import weft.source.InputFile;

/** A stretch of a log, which holds compressed streams one after the other: up to one a rank. */
record Region(InputFile file, ByteOrder order, Compression compression, long offset, long length) {
  private static final int BUFFER_BYTES = 1 << 16;

  enum Compression {
    ZLIB,
    BZIP2,
    NONE
  }

  /**
   * How much of a region can be trusted.
   *
   * @param bytes once unpacked
   * @param whole false if more was there, or should have been
   */
  record Soundness(long bytes, boolean whole) {}

  Region part(long partOffset, long partLength) {
    return new Region(file, order, compression, partOffset, partLength);
  }

  /**
   * Unpacks the region once without keeping it. A stream's checksum comes at its end, when wrong
   * numbers would already have become rows.
   */
  Soundness check() {
    if (offset < 0 || length <= 0) {
      return new Soundness(0, length == 0);
    }
    long bytes = 0;
    try (BoundedInputStream packed = packed();
        InputStream in = unpacked(packed)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      try {
        for (int read = 0; read >= 0; read = in.read(buffer)) {
          bytes += read;
        }
        return new Soundness(bytes, packed.getCount() == length);
      } catch (IOException e) {
        // What comes before the end of a file is right, though no checksum says so.
        boolean cutOff = e instanceof EOFException && packed.getCount() < length;
        long checked = in instanceof ZlibStreams streams ? streams.checkedBytes() : 0;
        return new Soundness(cutOff ? bytes : checked, false);
      }
    } catch (IOException e) {
      return new Soundness(0, false);
    }
  }

  /** The part that {@link #check} found sound. */
  Fields open(Soundness sound) throws IOException {
    InputStream in = sound.bytes() == 0 ? InputStream.nullInputStream() : unpacked(packed());
    return new Fields(new BufferedInputStream(in, BUFFER_BYTES), order, sound.bytes());
  }

  private BoundedInputStream packed() throws IOException {
    InputStream in = file.open();
    try {
      IOUtils.skipFully(in, offset);
      return BoundedInputStream.builder().setInputStream(in).setMaxCount(length).get();
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private InputStream unpacked(InputStream packed) throws IOException {
    return switch (compression) {
      case ZLIB -> new ZlibStreams(packed);
      case BZIP2 -> new BZip2CompressorInputStream(packed, true);
      case NONE -> packed;
    };
  }
}
