package weft.cli.output;

import java.io.PrintWriter;

/** Prints a result that has no rows and columns. */
public final class PlainText {
  private PlainText() {}

  /** Fails or returns quietly as {@link Format#print} does. */
  public static void print(String text, PrintWriter out) {
    OutputWatch.quietly(out, watch -> out.print(text));
  }
}
