package weft.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV with a header. Text that a spreadsheet would run gets a leading apostrophe. */
final class CsvPrinter<T> implements RowPrinter<T> {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final List<Field<T>> fields;
  private final CsvWriter csv;

  CsvPrinter(List<Field<T>> fields, PrintWriter out) {
    this.fields = fields;
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(fields.stream().map(field -> cell(field.name())).toList());
  }

  @Override
  public void print(T row) {
    csv.writeRecord(fields.stream().map(field -> cell(field.value().apply(row))).toList());
  }

  @Override
  public void close() {
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String cell(@Nullable Object value) {
    String text = Field.spell(value);
    boolean formula =
        !(value instanceof Number)
            && !text.isEmpty()
            && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
    return formula ? "'" + text : text;
  }
}
