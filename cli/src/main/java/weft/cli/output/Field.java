package weft.cli.output;

import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.units.Human;

/**
 * A column of output.
 *
 * @param name as CSV and JSON have it
 * @param heading as a table has it
 * @param value a number, a boolean, text, or a list or map of such; null if unknown
 * @param readable what a table shows for a row whose value is known
 */
public record Field<T>(
    String name,
    String heading,
    Function<T, @Nullable Object> value,
    Function<T, String> readable) {

  public Field(String name, Function<T, @Nullable Object> value, Function<T, String> readable) {
    this(name, name, value, readable);
  }

  /** Text, or a number that names something, such as a rank. */
  public static <T> Field<T> plain(String name, Function<T, @Nullable Object> value) {
    return new Field<>(name, value, row -> Values.text(value.apply(row)));
  }

  public static <T> Field<T> count(String name, Function<T, @Nullable Number> value) {
    return number(name, value, count -> Human.count((long) count));
  }

  /** A table gives each value its own unit, so its heading drops a final {@code _s}. */
  public static <T> Field<T> seconds(String name, Function<T, @Nullable Number> value) {
    Field<T> field = number(name, value, Human::seconds);
    return new Field<>(name, name.replaceFirst("_s$", ""), field.value, field.readable);
  }

  /** Nanoseconds, shown as {@link #seconds}. */
  public static <T> Field<T> duration(String name, Function<T, @Nullable Number> nanoseconds) {
    return seconds(
        name,
        row -> {
          Number ns = nanoseconds.apply(row);
          return ns == null ? null : ns.doubleValue() / 1e9;
        });
  }

  public static <T> Field<T> bytes(String name, Function<T, @Nullable Number> value) {
    return number(name, value, Human::bytes);
  }

  public static <T> Field<T> share(String name, Function<T, @Nullable Number> value) {
    return number(name, value, Human::share);
  }

  public static <T> Field<T> number(
      String name, Function<T, @Nullable Number> value, DoubleFunction<String> readable) {
    return new Field<>(
        name,
        value::apply,
        row -> {
          Number number = value.apply(row);
          return number == null ? "" : readable.apply(number.doubleValue());
        });
  }
}
