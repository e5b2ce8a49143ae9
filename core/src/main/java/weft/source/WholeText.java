package weft.source;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;
import weft.WeftException;

/** Reads a report that a tool wrote for people, and that is small enough to hold. */
public final class WholeText {
  private static final int MAX_MIB = 64;

  private WholeText() {}

  /** Of a compressed file that is cut off, gives what there is, with a warning. */
  public static String of(InputFile file, Consumer<String> warnings) {
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[1 << 13];
    try (Reader in = file.openText()) {
      for (int read = 0; read >= 0; read = in.read(buffer)) {
        if (text.append(buffer, 0, read).length() > MAX_MIB << 20) {
          throw new WeftException(
              "%s is larger than the %s MiB that Weft reads of its format; split it"
                  .formatted(file.name(), MAX_MIB));
        }
      }
    } catch (IOException e) {
      warnings.accept(file.name() + " is cut off or damaged (" + e.getMessage() + ")");
    }
    return Pasted.plain(text);
  }
}
