package weft.cli.output;

import java.io.PrintWriter;
import java.io.Writer;

/**
 * Spells out every control character but tabs and line ends, so that no command's output can steer
 * a terminal. Whatever draws, or must stay exact, asks for {@link #raw}.
 */
public final class InertWriter extends PrintWriter {
  private final PrintWriter raw;

  public InertWriter(PrintWriter raw, boolean flushesLines) {
    super(new Escaping(raw), flushesLines);
    this.raw = raw;
  }

  /** The writer behind this one, if there is one. Nothing is held between the two. */
  static PrintWriter raw(PrintWriter out) {
    return out instanceof InertWriter inert ? inert.raw : out;
  }

  @Override
  public boolean checkError() {
    return raw.checkError();
  }

  private static final class Escaping extends Writer {
    private final PrintWriter raw;

    Escaping(PrintWriter raw) {
      this.raw = raw;
    }

    @Override
    public void write(char[] text, int start, int length) {
      int end = start + length;
      for (int at = start; at < end; at++) {
        char c = text[at];
        if (TerminalText.isControl(c) && c != '\n' && c != '\t') {
          raw.write(text, start, at - start);
          raw.write(TerminalText.escape(c));
          start = at + 1;
        }
      }
      raw.write(text, start, end - start);
    }

    @Override
    public void flush() {
      raw.flush();
    }

    @Override
    public void close() {
      raw.close();
    }
  }
}
