package weft.cli.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A JSON array with one object to a line. */
final class JsonPrinter<T> implements RowPrinter<T> {
  private final List<Field<T>> fields;
  private final PrintWriter out;
  private boolean empty = true;

  JsonPrinter(List<Field<T>> fields, PrintWriter out) {
    this.fields = fields;
    this.out = out;
  }

  @Override
  public void print(T row) {
    StringJoiner object = new StringJoiner(", ", empty ? "[\n  {" : ",\n  {", "}");
    for (Field<T> field : fields) {
      object.add(json(field.name()) + ": " + json(field.value().apply(row)));
    }
    out.print(object);
    empty = false;
  }

  @Override
  public void close() {
    out.println(empty ? "[]" : "\n]");
  }

  private static String json(@Nullable Object value) {
    if (value == null || (value instanceof Number && !Field.isFinite(value))) {
      return "null";
    }
    String text = Field.spell(value);
    return value instanceof Number || value instanceof Boolean
        ? text
        : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
