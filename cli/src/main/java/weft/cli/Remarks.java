package weft.cli;

import java.io.PrintWriter;
import weft.cli.output.TerminalText;
import weft.table.RowSink;

/**
 * Weft's own lines on standard error. Each stays one line, whatever text of the user's it holds.
 */
final class Remarks {
  private Remarks() {}

  static void tell(PrintWriter err, String text) {
    err.println("weft: " + TerminalText.plain(text));
  }

  static void warn(PrintWriter err, String warning) {
    tell(err, warning.startsWith(RowSink.NOTE) ? warning : "warning: " + warning);
  }
}
