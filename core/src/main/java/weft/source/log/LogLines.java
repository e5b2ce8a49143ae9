package weft.source.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import weft.WeftException;
import weft.source.InputFile;

/** Cuts a log into lines, in a buffer of fixed size. Blank lines are left out. */
final class LogLines {
  /** A longer line is damage. It is passed on, but may have lost its middle. */
  static final int LONGEST = 1 << 14;

  private static final int BUFFER_BYTES = 1 << 18;
  private static final int ENDLESS_MIB = 64;
  private static final byte ESCAPE = 0x1b;
  private static final byte NO_BREAK_SPACE = (byte) 0xa0;
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,20}[mK]");

  private final Line line = new Line();
  private final Consumer<Line> reader;
  private boolean afterReturn;
  private boolean decorated;

  LogLines(Consumer<Line> reader) {
    this.reader = reader;
    line.bytes = new byte[BUFFER_BYTES];
  }

  /** Without what a terminal or a web page added. */
  static String plain(String text) {
    return COLOUR.matcher(text).replaceAll("").replace('\u00a0', ' ');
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
    for (int at = unsearched; (at = Scan.findUnusual(line.bytes, at, end)) < end; at++) {
      byte unusual = line.bytes[at];
      if (unusual == '\n' || unusual == '\r') {
        if (!(afterReturn && unusual == '\n' && at == from)) {
          pass(from, at);
        }
        afterReturn = unusual == '\r';
        from = at + 1;
      } else {
        decorated |= unusual == ESCAPE || unusual == NO_BREAK_SPACE;
      }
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
    if (decorated) {
      String text = new String(line.bytes, line.from, to - line.from, StandardCharsets.UTF_8);
      byte[] plain = plain(text).getBytes(StandardCharsets.UTF_8);
      // Bytes that are no UTF-8 grow when they are replaced; such a line stays as it is.
      if (plain.length <= to - line.from) {
        System.arraycopy(plain, 0, line.bytes, line.from, plain.length);
        line.to = line.from + plain.length;
      }
      decorated = false;
    }
    while (line.to > line.from && (line.bytes[line.to - 1] & 0xff) <= ' ') {
      line.to--;
    }
    if (line.to > line.from) {
      reader.accept(line);
    }
  }
}
