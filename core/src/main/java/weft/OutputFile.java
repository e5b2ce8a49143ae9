package weft;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** Writes a result whole or not at all, and never over a file of another kind. */
public final class OutputFile {
  /** Writes the content, and may say something about it. */
  public interface Content<T> {
    T writeTo(OutputStream out) throws IOException;
  }

  private OutputFile() {}

  /**
   * Writes beside {@code file} and then renames.
   *
   * @param suffixes in lower case, the usual one first: a file that exists is replaced only if its
   *     name ends in one, so that a slip in the arguments cannot cost the user an input
   */
  public static <T> T write(Path file, List<String> suffixes, Content<T> content) {
    Path draft = file.resolveSibling(".weft-draft-" + UUID.randomUUID());
    draft.toFile().deleteOnExit();
    try {
      refuseOtherKinds(file, suffixes);
      T result;
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
        result = content.writeTo(out);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      return result;
    } catch (IOException e) {
      throw WeftException.cannot("write", file, e);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }

  private static void refuseOtherKinds(Path file, List<String> suffixes) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new WeftException("cannot write " + file + ": it is a folder or a device; name a file");
    }
    if (Files.exists(file) && Files.size(file) > 0 && suffixes.stream().noneMatch(name::endsWith)) {
      throw new WeftException(
          "will not replace %s, which is not named %s; remove it or choose another name"
              .formatted(file, suffixes.get(0)));
    }
  }
}
