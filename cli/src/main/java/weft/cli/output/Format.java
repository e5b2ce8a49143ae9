package weft.cli.output;

import java.io.PrintWriter;
import java.util.List;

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
}
