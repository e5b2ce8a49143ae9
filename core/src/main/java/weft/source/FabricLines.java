package weft.source;

import java.io.IOException;
import java.util.function.ObjIntConsumer;
import weft.WeftException;
import weft.table.RowSink;

/** The lines of a file that describes a fabric. */
public final class FabricLines extends BoundedLines {
  private final InputFile file;
  private final int maxChars;

  private FabricLines(InputFile file, int maxChars) throws IOException {
    super(file, maxChars);
    this.file = file;
    this.maxChars = maxChars;
  }

  /**
   * Passes each line that is not blank, stripped, with its number. A line past {@code maxChars} is
   * refused, and a compressed file that is cut off gives what it has, with a warning.
   */
  public static void forEach(
      InputFile file, int maxChars, RowSink sink, ObjIntConsumer<String> action) {
    int number = 1;
    try (FabricLines lines = new FabricLines(file, maxChars)) {
      for (String line; (line = lines.next()) != null; number++) {
        if (!line.isEmpty()) {
          action.accept(line, number);
        }
      }
    } catch (IOException e) {
      sink.warn(
          "%s is cut off or damaged at line %d; skipped the rest".formatted(file.name(), number));
    }
  }

  @Override
  protected String tidy(String text) {
    return Pasted.plain(text).strip();
  }

  @Override
  protected void refuseLongLine() {
    throw new WeftException(
        "%s line %d is longer than %d characters, so this is no description of a fabric"
            .formatted(file.name(), number(), maxChars));
  }
}
