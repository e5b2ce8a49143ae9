package weft.source.jobs;

import java.io.IOException;
import weft.WeftException;
import weft.source.BoundedLines;
import weft.source.InputFile;

/** The lines of accounting. No-break spaces, which copied text has, become blanks. */
final class Lines extends BoundedLines {
  /** Torque names each core of a job. */
  static final int MAX_CHARS = 1 << 24;

  private final InputFile file;

  Lines(InputFile file) throws IOException {
    super(file, MAX_CHARS);
    this.file = file;
  }

  @Override
  protected String tidy(String text) {
    return text.replace('\u00a0', ' ');
  }

  @Override
  protected void refuseLongLine() {
    throw new WeftException(
        "%s, line %d: it is longer than the %d characters of any job's record; remove it"
            .formatted(file.name(), number(), MAX_CHARS));
  }
}
