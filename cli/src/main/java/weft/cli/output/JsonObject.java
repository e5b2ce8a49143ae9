package weft.cli.output;

import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object whose keys keep their order. */
public final class JsonObject {
  private final StringJoiner members = new StringJoiner(", ");

  /** A row, with a member for each field. */
  public static <T> JsonObject of(List<Field<T>> fields, T row) {
    JsonObject object = new JsonObject();
    fields.forEach(field -> object.with(field.name(), field.value().apply(row)));
    return object;
  }

  /** The value is another such object, or what a {@link Field} may have. */
  public JsonObject with(String key, @Nullable Object value) {
    members.add('"' + key + "\": " + Values.json(value));
    return this;
  }

  /** Text as a JSON string. */
  public static String text(String text) {
    return Values.json(text);
  }

  /** Prints this object with a last member, whose items stream by, one to a line. */
  public void printWith(String key, Stream<JsonObject> items, PrintWriter out) {
    OutputWatch.quietly(
        out,
        watch -> {
          out.print("{" + members + (members.length() == 0 ? "" : ", ") + '"' + key + "\": [");
          String separator = "\n  ";
          for (Iterator<JsonObject> each = items.iterator(); each.hasNext(); separator = ",\n  ") {
            out.print(separator + each.next());
            watch.afterRow();
          }
          out.println("\n]}");
        });
  }

  @Override
  public String toString() {
    return "{" + members + "}";
  }
}
