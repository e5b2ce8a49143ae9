package weft.source.extrap;

import java.io.IOException;
import weft.source.BoundedLines;
import weft.source.InputFile;

/** A file's lines without the blanks around them. */
final class Lines extends BoundedLines {
  private static final int MAX_CHARS = 1 << 24;

  Lines(InputFile file) throws IOException {
    super(file, MAX_CHARS);
  }

  @Override
  protected String tidy(String text) {
    return text.strip();
  }

  @Override
  protected void refuseLongLine() throws IOException {
    throw new IOException("a line is longer than 16 MiB");
  }
}
