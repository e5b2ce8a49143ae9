package weft.source;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import weft.WeftException;

/** Reads a report that a tool wrote for people, and that is small enough to hold. */
public final class WholeText {
  private static final int MAX_MIB = 64;

  /** Output that was kept from a terminal has these, and no-break spaces if it was mailed. */
  private static final Pattern COLOUR_CODE = Pattern.compile("\\e\\[[0-9;]{0,20}[mK]");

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
    return COLOUR_CODE.matcher(text).replaceAll("").replace('\u00a0', ' ');
  }
}
