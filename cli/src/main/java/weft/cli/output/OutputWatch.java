package weft.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import weft.WeftException;

/** Notices that output is being lost, which a {@link PrintWriter} keeps to itself. */
final class OutputWatch {
  /** Each check flushes. */
  private static final int ROWS_PER_CHECK = 1024;

  private static final int FILE_TYPE_BITS = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  /** The other end of the pipe was closed. */
  private static final class ReaderLeft extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final PrintWriter out;
  private long rows;

  private OutputWatch(PrintWriter out) {
    this.out = out;
  }

  /** Runs what prints, and ends it without a word if the reader of a pipe leaves. */
  static void quietly(PrintWriter out, Consumer<OutputWatch> printing) {
    OutputWatch watch = new OutputWatch(out);
    try {
      printing.accept(watch);
      watch.check();
    } catch (ReaderLeft nobodyWantsTheRest) {
      // The reader has all that it asked for.
    }
  }

  void afterRow() {
    if (++rows % ROWS_PER_CHECK == 0) {
      check();
    }
  }

  private void check() {
    if (out.checkError()) {
      throw isPipe()
          ? new ReaderLeft()
          : new WeftException("cannot write to standard output; is the disk full?");
    }
  }

  private static boolean isPipe() {
    try {
      int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_BITS;
      return type == PIPE || type == SOCKET;
    } catch (IOException closed) {
      return false;
    }
  }
}
