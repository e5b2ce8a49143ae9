package weft.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import weft.WeftException;

/** Undoes gzip, zstd or xz, and refuses a file that grows as no real input does. */
final class Unpacking extends ProxyInputStream {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final long FREE_BYTES = 256 << 20;

  /** Zeros reach 1030 in gzip, and far more in the others. */
  private static final int MOST_GROWTH = 800;

  /** Twice what {@code xz -9} asks for. zstd has the same limit of its own. */
  private static final int MOST_WINDOW_KIB = 130 << 10;

  private static final Set<String> COMPRESSIONS =
      Set.of(CompressorStreamFactory.ZSTANDARD, CompressorStreamFactory.XZ);

  private final String name;
  private final BoundedInputStream packed;
  private long bytes;

  private Unpacking(String name, BoundedInputStream packed, InputStream content) {
    super(content);
    this.name = name;
    this.packed = packed;
  }

  static InputStream open(Path path, String name) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
    String compression;
    try {
      compression = CompressorStreamFactory.detect(in);
    } catch (CompressorException plain) {
      return in;
    }
    boolean gzip = compression.equals(CompressorStreamFactory.GZIP);
    if (!gzip && !COMPRESSIONS.contains(compression)) {
      return in;
    }
    BoundedInputStream packed = BoundedInputStream.builder().setInputStream(in).get();
    try {
      // Unlike the library's, the JDK's stream returns what it has unpacked before it fails.
      return new Unpacking(
          name,
          packed,
          gzip
              ? new GZIPInputStream(packed, BUFFER_BYTES)
              : new CompressorStreamFactory(true, MOST_WINDOW_KIB)
                  .createCompressorInputStream(compression, packed));
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public long skip(long count) throws IOException {
    long skipped = super.skip(Math.min(count, BUFFER_BYTES));
    afterRead((int) skipped);
    return skipped;
  }

  @Override
  protected void afterRead(int count) {
    bytes += Math.max(count, 0);
    if (bytes > FREE_BYTES && bytes > MOST_GROWTH * packed.getCount()) {
      throw new WeftException(
          "%s unpacks to over %s times its size, like a compression bomb; if you trust it, unpack it first"
              .formatted(name, MOST_GROWTH));
    }
  }
}
