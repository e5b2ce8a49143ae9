package weft.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Function;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Source;

/** What a file holds, whatever its name and compression. */
public record Content(long bytes, String sha256) implements Serializable {
  private static final int HASHED_AT_ONCE = 1 << 16;

  public static Content of(InputFile file) {
    return of(file, Long.MAX_VALUE);
  }

  /** Whether the file still opens with this content, as one does that was only added to. */
  public boolean opens(InputFile file) {
    return equals(of(file, bytes));
  }

  /** The same for sources of the same content, whatever the order of their files. */
  public static String hash(Source source, Function<InputFile, String> hashOfFile) {
    MessageDigest all = digest();
    all.update(source.circumstances().getBytes(StandardCharsets.UTF_8));
    source.files().stream()
        .map(hashOfFile)
        .sorted()
        .forEach(hash -> all.update(hash.getBytes(StandardCharsets.US_ASCII)));
    return HexFormat.of().formatHex(all.digest());
  }

  private static Content of(InputFile file, long mostBytes) {
    MessageDigest digest = digest();
    long bytes = 0;
    try (InputStream in = file.openUnbuffered()) {
      byte[] buffer = new byte[HASHED_AT_ONCE];
      while (bytes < mostBytes) {
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, mostBytes - bytes));
        if (count < 0) {
          break;
        }
        digest.update(buffer, 0, count);
        bytes += count;
      }
    } catch (IOException e) {
      // A compressed file that is cut off is known by its readable part; its reader warns.
      if (!Files.isReadable(file.path())) {
        throw WeftException.cannot("read", file.path(), e);
      }
    }
    return new Content(bytes, HexFormat.of().formatHex(digest.digest()));
  }

  private static MessageDigest digest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java runtime has SHA-256", e);
    }
  }
}
