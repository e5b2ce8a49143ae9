package weft.source.log;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.apache.commons.io.input.BOMInputStream;
import weft.WeftException;
import weft.source.InputFile;

/** Cuts a log into lines, in a buffer of fixed size. Blank lines are left out. */
final class LogLines {
  /** A longer line is damage. It is passed on, but may have lost its middle. */
  static final int LONGEST = 1 << 14;

  private static final int BUFFER_BYTES = 1 << 18;
  private static final int ENDLESS_MIB = 64;

  private final Line line = new Line();
  private final Consumer<Line> reader;

  LogLines(Consumer<Line> reader) {
    this.reader = reader;
    line.bytes = new byte[BUFFER_BYTES];
  }

  long count() {
    return line.number;
  }

  /** False if the file is cut off or damaged; the lines before that have been passed on. */
  boolean read(InputFile file) {
    byte[] buffer = line.bytes;
    int held = 0;
    long dropped = 0;
    try (InputStream in = BOMInputStream.builder().setInputStream(file.openUnbuffered()).get()) {
      for (int count; (count = in.read(buffer, held, buffer.length - held)) >= 0; ) {
        int end = held + count;
        int from = passLines(held, end);
        dropped = from > 0 ? 0 : dropped;
        from = afterHole(from, end);
        held = end - from;
        if (held == buffer.length) {
          dropped += held - 2 * LONGEST;
          held = 2 * LONGEST;
        } else if (from > 0) {
          System.arraycopy(buffer, from, buffer, 0, held);
        }
        if (dropped > ENDLESS_MIB << 20) {
          throw new WeftException(
              "%s line %d is longer than %d MiB, so this is no log; remove that line"
                  .formatted(file.name(), line.number + 1, ENDLESS_MIB));
        }
      }
    } catch (IOException e) {
      return false;
    }
    if (held > 0) {
      pass(0, held);
    }
    return true;
  }

  private int passLines(int unsearched, int end) {
    int from = 0;
    for (int at = unsearched; (at = Scan.find(line.bytes, at, end, (byte) '\n')) < end; ) {
      pass(from, at);
      from = ++at;
    }
    return from;
  }

  /** A crash, or rotation by truncating, leaves zeros before the next line. */
  private int afterHole(int from, int to) {
    int at = from;
    while (at < to && line.bytes[at] == 0) {
      at++;
    }
    return at;
  }

  private void pass(int from, int to) {
    line.number++;
    line.from = afterHole(from, to);
    line.to = to;
    while (line.to > line.from && (line.bytes[line.to - 1] & 0xff) <= ' ') {
      line.to--;
    }
    if (line.to > line.from) {
      reader.accept(line);
    }
  }
}
