package weft.source.jobs;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;

/** The lines of a file, none of which may fill the heap. */
final class Lines implements AutoCloseable {
  /** Torque names each core of a job. */
  static final int MAX_CHARS = 1 << 24;

  private final InputFile file;
  private final Reader in;
  private final char[] buffer = new char[1 << 13];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private long number;
  private boolean afterReturn;

  Lines(InputFile file) throws IOException {
    this.file = file;
    in = file.openText();
  }

  /** Of the line that was read last, from 1. */
  long number() {
    return number;
  }

  /** Null at the end. No-break spaces, which copied text has, become blanks. */
  @Nullable String next() throws IOException {
    line.setLength(0);
    while (at < end || fill()) {
      at += afterReturn && buffer[at] == '\n' ? 1 : 0;
      afterReturn = false;
      int start = at;
      while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      if (line.append(buffer, start, at - start).length() > MAX_CHARS) {
        throw new WeftException(
            "%s, line %d: it is longer than the %d characters of any job's record; remove it"
                .formatted(file.name(), number + 1, MAX_CHARS));
      }
      if (at < end) {
        afterReturn = buffer[at++] == '\r';
        return taken();
      }
    }
    return line.isEmpty() ? null : taken();
  }

  private String taken() {
    number++;
    return line.toString().replace('\u00a0', ' ');
  }

  private boolean fill() throws IOException {
    at = 0;
    end = in.read(buffer);
    return end > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
