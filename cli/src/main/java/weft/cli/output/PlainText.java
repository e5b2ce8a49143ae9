package weft.cli.output;

import java.io.PrintWriter;

/** Prints a result that has no rows and columns. */
public final class PlainText {
  private PlainText() {}

  /** Fails or returns quietly as {@link Format#print} does. */
  public static void print(String text, PrintWriter out) {
    out.print(text);
    try {
      new OutputWatch(out).check();
    } catch (OutputWatch.ReaderLeft nobodyWantsTheRest) {
      // The reader has all that it asked for.
    }
  }
}
