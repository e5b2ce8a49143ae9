package weft.source;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedReader;
import weft.WeftException;

/** A file to import. Its content is what it holds after gzip, zstd or xz is undone. */
public final class InputFile {
  private static final int HEAD_BYTES = 4096;
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path path;
  private final String name;
  private final byte[] head;

  public InputFile(Path path) {
    this(path, path.toString());
  }

  /** A copy of what the user knows by another name, such as standard input. */
  public InputFile(Path path, String name) {
    this.path = path;
    this.name = name;
    try (InputStream in = Unpacking.open(path, name)) {
      this.head = readHead(in);
    } catch (IOException e) {
      throw WeftException.cannot("read", Path.of(name), e);
    }
  }

  public Path path() {
    return path;
  }

  /** For messages. */
  public String name() {
    return name;
  }

  /** The first few kilobytes of the content. */
  public byte[] head() {
    return head.clone();
  }

  /** Whether the content opens with these ASCII characters. */
  public boolean startsWith(String magic) {
    byte[] bytes = magic.getBytes(StandardCharsets.US_ASCII);
    return head.length >= bytes.length
        && Arrays.equals(head, 0, bytes.length, bytes, 0, bytes.length);
  }

  /** A new, buffered stream of the content. */
  public InputStream open() throws IOException {
    return new BufferedInputStream(openUnbuffered(), BUFFER_BYTES);
  }

  /** The content as UTF-8 text, without a byte-order mark. */
  public BufferedReader openText() throws IOException {
    return text(openUnbuffered());
  }

  /** The first few kilobytes of {@link #openText}. */
  public String headText() {
    try (BufferedReader in = text(new ByteArrayInputStream(head))) {
      return IOUtils.toString(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** At most so much of {@link #openText}; of a file that is cut off, what can be read. */
  public String startText(int maxChars) {
    StringBuilder start = new StringBuilder();
    try (Reader in = new BoundedReader(openText(), maxChars)) {
      IOUtils.copy(in, start);
    } catch (IOException cutOff) {
      return start.isEmpty() ? headText() : start.toString();
    }
    return start.toString();
  }

  private static BufferedReader text(InputStream in) throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            BOMInputStream.builder().setInputStream(in).get(), StandardCharsets.UTF_8));
  }

  /**
   * For readers with a buffer of their own. If a compressed file is cut off, they get all that can
   * be unpacked before the exception, which a buffer would drop.
   */
  public InputStream openUnbuffered() throws IOException {
    return Unpacking.open(path, name);
  }

  /** A compressed file that is cut off early is told by what there is; its reader warns. */
  private static byte[] readHead(InputStream in) throws IOException {
    byte[] head = new byte[HEAD_BYTES];
    int length = 0;
    try {
      for (int read = 0; read >= 0 && length < HEAD_BYTES; length += Math.max(read, 0)) {
        read = in.read(head, length, HEAD_BYTES - length);
      }
    } catch (IOException e) {
      if (length == 0) {
        throw e;
      }
    }
    return Arrays.copyOf(head, length);
  }
}
