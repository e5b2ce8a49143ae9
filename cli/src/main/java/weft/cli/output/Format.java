package weft.cli.output;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Consumer;

/** How results are printed. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  public <T> RowPrinter<T> open(List<Field<T>> fields, PrintWriter out) {
    return switch (this) {
      case TABLE -> new TablePrinter<>(fields, out);
      case CSV -> new CsvPrinter<>(fields, out);
      case JSON -> new JsonPrinter<>(fields, out);
    };
  }

  /**
   * Prints the rows that {@code source} gives. If the reader of a pipe leaves, as {@code head}
   * does, the source is stopped and this returns quietly.
   *
   * @throws weft.WeftException if the output is a file that cannot be written
   */
  public <T> void print(List<Field<T>> fields, Consumer<Consumer<T>> source, PrintWriter out) {
    OutputWatch.quietly(
        out,
        watch -> {
          RowPrinter<T> printer = open(fields, out);
          source.accept(
              row -> {
                printer.print(row);
                watch.afterRow();
              });
          // Not reached if the source fails, so that a JSON array that lacks rows stays open.
          printer.close();
        });
  }

  /** The lines of a table, for a result that sets it among other text. */
  public static <T> List<String> tableLines(List<Field<T>> fields, List<T> rows) {
    StringWriter text = new StringWriter();
    TABLE.print(fields, rows::forEach, new PrintWriter(text));
    return text.toString().lines().toList();
  }

  /** Prints lines of text, with the same care as {@link #print}. */
  public static void printLines(Iterable<String> lines, PrintWriter out) {
    OutputWatch.quietly(
        out,
        watch -> {
          for (String line : lines) {
            out.println(TerminalText.plain(line));
            watch.afterRow();
          }
        });
  }
}
