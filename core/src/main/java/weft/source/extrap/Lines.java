package weft.source.extrap;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;

/** A file's numbered lines. Unlike {@code readLine}, it does not gather an endless one. */
final class Lines implements Closeable {
  private static final int MAX_CHARS = 1 << 24;

  private final Reader in;
  private final char[] buffer = new char[1 << 13];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private long number;
  private boolean afterReturn;

  Lines(InputFile file) throws IOException {
    in = file.openText();
  }

  /** Of the line last asked for, from 1. */
  long number() {
    return number;
  }

  /** The next line without the blanks around it, or null at the end. */
  @Nullable String next() throws IOException {
    number++;
    line.setLength(0);
    while (at < end || fill()) {
      if (afterReturn && buffer[at] == '\n') {
        at++;
      }
      afterReturn = false;
      int start = at;
      while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      line.append(buffer, start, at - start);
      if (line.length() > MAX_CHARS) {
        throw new IOException("a line is longer than 16 MiB");
      }
      if (at < end) {
        afterReturn = buffer[at++] == '\r';
        return line.toString().strip();
      }
    }
    return line.isEmpty() ? null : line.toString().strip();
  }

  private boolean fill() throws IOException {
    at = 0;
    end = Math.max(in.read(buffer), 0);
    return end > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
