package weft.source.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Pasted;

/** Cuts a log into lines, in a buffer of fixed size. Blank lines are left out. */
final class LogLines implements AutoCloseable {
  /** A longer line is damage. It is passed on, but may have lost its middle. */
  static final int LONGEST = 1 << 14;

  private static final int BUFFER_BYTES = 1 << 17;
  private static final int ENDLESS_MIB = 64;
  private static final byte ESCAPE = 0x1b;
  private static final byte NO_BREAK_SPACE = (byte) 0xa0;

  private final InputFile file;
  private final Line line;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private @Nullable InputStream in;

  /** In the buffer: where the next line begins, how far it was searched, and where data ends. */
  private int start;

  private int searched;
  private int end;
  private boolean ended;
  private boolean damaged;
  private boolean afterReturn;
  private boolean decorated;

  /** Each call of {@link #next} changes {@code line}. */
  LogLines(InputFile file, Line line) {
    this.file = file;
    this.line = line;
    line.bytes = buffer;
  }

  /** Whether the file is cut off or damaged after the last line that was given. */
  boolean damaged() {
    return damaged;
  }

  /** False at the end of what can be read. */
  boolean next() {
    long dropped = 0;
    while (true) {
      int at = Scan.findUnusual(buffer, searched, end);
      searched = at + 1;
      if (at == end) {
        if (ended) {
          searched = end;
          return !damaged && start < end && cut(end, end);
        }
        dropped += refill(dropped);
      } else if (buffer[at] == '\n' || buffer[at] == '\r') {
        boolean secondHalf = afterReturn && buffer[at] == '\n' && at == start;
        afterReturn = buffer[at] == '\r';
        dropped = 0;
        if (secondHalf) {
          start = searched;
        } else if (cut(at, searched)) {
          return true;
        }
      } else {
        decorated |= buffer[at] == ESCAPE || buffer[at] == NO_BREAK_SPACE;
      }
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(in);
  }

  /** Keeps the line that has begun, and tells how many of its bytes had to go to make room. */
  private int refill(long droppedBefore) {
    if (droppedBefore > ENDLESS_MIB << 20) {
      throw new WeftException(
          "%s line %d is longer than %d MiB, so this is no log; remove that line"
              .formatted(file.name(), line.number + 1, ENDLESS_MIB));
    }
    int from = afterHole(start, end);
    int held = end - from;
    int kept = held == buffer.length ? 2 * LONGEST : held;
    if (from > 0) {
      System.arraycopy(buffer, from, buffer, 0, kept);
    }
    int count = read(kept);
    ended = count < 0;
    start = 0;
    searched = kept;
    end = kept + Math.max(count, 0);
    return held - kept;
  }

  private int read(int at) {
    try {
      if (in == null) {
        in = BOMInputStream.builder().setInputStream(file.openUnbuffered()).get();
      }
      return in.read(buffer, at, buffer.length - at);
    } catch (IOException e) {
      damaged = true;
      return -1;
    }
  }

  /** A crash, or rotation by truncating, leaves zeros before the next line. */
  private int afterHole(int from, int to) {
    int at = from;
    while (at < to && buffer[at] == 0) {
      at++;
    }
    return at;
  }

  /** Ends the line at {@code to}. False if it is blank. */
  private boolean cut(int to, int nextStart) {
    line.number++;
    line.from = buffer[start] == 0 ? afterHole(start, to) : start;
    line.to = to;
    start = nextStart;
    if (decorated) {
      undecorate();
    }
    while (line.to > line.from && (buffer[line.to - 1] & 0xff) <= ' ') {
      line.to--;
    }
    return line.to > line.from;
  }

  private void undecorate() {
    String text = new String(buffer, line.from, line.to - line.from, StandardCharsets.UTF_8);
    byte[] plain = Pasted.plain(text).getBytes(StandardCharsets.UTF_8);
    // Bytes that are no UTF-8 grow when they are replaced; such a line stays as it is.
    if (plain.length <= line.to - line.from) {
      System.arraycopy(plain, 0, buffer, line.from, plain.length);
      line.to = line.from + plain.length;
    }
    decorated = false;
  }
}
