package weft.source;

import java.io.IOException;
import java.io.Reader;
import java.util.function.ObjIntConsumer;
import weft.WeftException;
import weft.table.RowSink;

/** The lines of a file that describes a fabric. */
public final class FabricLines {
  private FabricLines() {}

  /**
   * Passes each line that is not blank, stripped, with its number. A line past {@code maxChars} is
   * refused, and a compressed file that is cut off gives what it has, with a warning.
   */
  public static void forEach(
      InputFile file, int maxChars, RowSink sink, ObjIntConsumer<String> action) {
    StringBuilder line = new StringBuilder();
    int number = 1;
    char[] buffer = new char[1 << 13];
    try (Reader in = file.openText()) {
      char previous = 0;
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        for (int i = 0; i < count; previous = buffer[i++]) {
          char c = buffer[i];
          if (c == '\r' || (c == '\n' && previous != '\r')) {
            pass(line, number++, action);
          } else if (c != '\n' && line.append(c).length() > maxChars) {
            throw new WeftException(
                "%s line %d is longer than %d characters, so this is no description of a fabric"
                    .formatted(file.name(), number, maxChars));
          }
        }
      }
      pass(line, number, action);
    } catch (IOException e) {
      sink.warn(
          "%s is cut off or damaged at line %d; skipped the rest".formatted(file.name(), number));
    }
  }

  private static void pass(StringBuilder line, int number, ObjIntConsumer<String> action) {
    String text = Pasted.plain(line).strip();
    line.setLength(0);
    if (!text.isEmpty()) {
      action.accept(text, number);
    }
  }
}
