package weft.cli.output;

import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;

/** A JSON array with one object to a line. */
final class JsonPrinter<T> implements RowPrinter<T> {
  private final List<Field<T>> fields;
  private final List<String> keys;
  private final PrintWriter out;
  private boolean empty = true;

  JsonPrinter(List<Field<T>> fields, PrintWriter out) {
    this.fields = fields;
    this.out = out;
    keys = fields.stream().map(field -> Values.json(field.name()) + ": ").toList();
  }

  @Override
  public void print(T row) {
    StringJoiner object = new StringJoiner(", ", empty ? "[\n  {" : ",\n  {", "}");
    for (int i = 0; i < keys.size(); i++) {
      object.add(keys.get(i) + Values.json(fields.get(i).value().apply(row)));
    }
    out.print(object);
    empty = false;
  }

  @Override
  public void close() {
    out.println(empty ? "[]" : "\n]");
  }
}
