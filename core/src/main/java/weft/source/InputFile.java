package weft.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import weft.WeftException;

/** A file to import. Its content is what it holds after gzip, zstd or xz is undone. */
public final class InputFile {
  private static final int HEAD_BYTES = 4096;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Set<String> COMPRESSIONS =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.ZSTANDARD,
          CompressorStreamFactory.XZ);

  private final Path path;
  private final byte[] head;

  public InputFile(Path path) {
    this.path = path;
    try (InputStream in = open(path)) {
      this.head = in.readNBytes(HEAD_BYTES);
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  public Path path() {
    return path;
  }

  /** Whether the content opens with these ASCII characters. */
  public boolean startsWith(String magic) {
    byte[] bytes = magic.getBytes(StandardCharsets.US_ASCII);
    return head.length >= bytes.length
        && Arrays.equals(head, 0, bytes.length, bytes, 0, bytes.length);
  }

  /** A new, buffered stream of the content. */
  public InputStream open() throws IOException {
    return open(path);
  }

  private static InputStream open(Path path) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
    String compression;
    try {
      compression = CompressorStreamFactory.detect(in);
    } catch (CompressorException plain) {
      return in;
    }
    return COMPRESSIONS.contains(compression)
        ? new BufferedInputStream(
            new CompressorStreamFactory(true).createCompressorInputStream(compression, in),
            BUFFER_BYTES)
        : in;
  }
}
