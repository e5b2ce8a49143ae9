package weft.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV with a header. Text that a spreadsheet would run gets a leading apostrophe. */
final class CsvPrinter<T> implements RowPrinter<T> {
  private static final String FORMULA_STARTS = "=+-@\t\r\n";

  private final List<Field<T>> fields;
  private final CsvWriter csv;

  CsvPrinter(List<Field<T>> fields, PrintWriter out) {
    this.fields = fields;
    CsvWriter.CsvWriterBuilder builder = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
    if (fields.size() == 1) {
      // An empty cell would make an empty line, which readers skip.
      builder.quoteStrategy(QuoteStrategies.EMPTY);
    }
    // CSV has no escapes, so for a file or a program the text stays exactly as it is.
    csv = builder.build(Terminal.isStandardOutput() ? out : InertWriter.raw(out));
    csv.writeRecord(fields.stream().map(field -> cell(field.name())).toList());
  }

  @Override
  public void print(T row) {
    CsvWriter.CsvWriterRecord record = csv.writeRecord();
    for (Field<T> field : fields) {
      record.writeField(cell(field.value().apply(row)));
    }
    record.endRecord();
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
    String text = Values.text(value);
    boolean formula =
        !(value instanceof Number)
            && !text.isEmpty()
            && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
    return formula ? "'" + text : text;
  }
}
