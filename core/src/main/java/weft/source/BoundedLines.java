package weft.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** A file's numbered lines. Unlike {@code readLine}, it does not gather an endless one. */
public abstract class BoundedLines implements Closeable {
  private final Reader in;
  private final int maxChars;
  private final char[] buffer = new char[1 << 13];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private long number;
  private boolean afterReturn;

  protected BoundedLines(InputFile file, int maxChars) throws IOException {
    this.maxChars = maxChars;
    in = file.openText();
  }

  /** A line as the format's readers want it. */
  protected abstract String tidy(String text);

  /** Must throw what the format says of a line past the limit. */
  protected abstract void refuseLongLine() throws IOException;

  /** Of the line last asked for, from 1. */
  public final long number() {
    return number;
  }

  /** Null at the end. */
  public final @Nullable String next() throws IOException {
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
      if (line.append(buffer, start, at - start).length() > maxChars) {
        refuseLongLine();
      }
      if (at < end) {
        afterReturn = buffer[at++] == '\r';
        return tidy(line.toString());
      }
    }
    return line.isEmpty() ? null : tidy(line.toString());
  }

  private boolean fill() throws IOException {
    at = 0;
    end = Math.max(in.read(buffer), 0);
    return end > 0;
  }

  @Override
  public final void close() throws IOException {
    in.close();
  }
}
