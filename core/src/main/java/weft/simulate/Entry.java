package weft.simulate;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;
import weft.WeftException;
import weft.sim.Task;
import weft.units.Human;
import weft.units.Quantities;
import weft.units.Rates;

/** A value of a TOML file, which knows its line and so can name its own faults. */
record Entry(String file, int line, String key, Object value) {
  /** As in {@code study.toml:7: size: ...}. */
  String about(String remark) {
    return file + ":" + line + ": " + key + ": " + remark;
  }

  WeftException mistake(String problem) {
    return new WeftException(about(problem));
  }

  /** A string, or the digits of a number. */
  String text() {
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    if (value instanceof TomlArray || value instanceof TomlTable) {
      throw mistake("it takes one value, not a list or a table");
    }
    return value.toString().strip();
  }

  /** The elements of a list, or else the value itself. */
  List<Entry> items() {
    if (!(value instanceof TomlArray array)) {
      return List.of(this);
    }
    return IntStream.range(0, array.size())
        .mapToObj(at -> new Entry(file, array.inputPositionOf(at).line(), key, array.get(at)))
        .toList();
  }

  <T> T parsed(Function<String, T> parser) {
    String text = text();
    return placing(() -> parser.apply(text));
  }

  /** Puts the place before whatever the work objects to. */
  <T> T placing(Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | WeftException e) {
      throw new WeftException(about(String.valueOf(e.getMessage())), e);
    }
  }

  long whole() {
    try {
      return Long.parseLong(text());
    } catch (NumberFormatException e) {
      throw mistake(Spelling.quoted(text()) + " is not a whole number");
    }
  }

  int whole(int least, int most) {
    long number = whole();
    if (number < least || number > most) {
      throw mistake("%d is outside %d to %s".formatted(number, least, Human.count(most)));
    }
    return (int) number;
  }

  long bytes() {
    return parsed(Quantities::bytes);
  }

  long nanoseconds() {
    return parsed(Quantities::nanoseconds);
  }

  double bytesPerSecond() {
    return parsed(Entry::rate);
  }

  private static double rate(String text) {
    double rate = text.equalsIgnoreCase("unlimited") ? Task.UNLIMITED : Rates.bytesPerSecond(text);
    if (rate < 1) {
      throw new IllegalArgumentException("a rate is at least 1B/s; leave it out for no limit");
    }
    return rate;
  }

  <T> T oneOf(List<T> choices, Function<T, String> label) {
    List<String> labels = choices.stream().map(label).toList();
    String typed = text();
    return Spelling.match(typed, labels)
        .map(found -> choices.get(labels.indexOf(found)))
        .orElseThrow(
            () ->
                mistake(Spelling.quoted(typed) + " is unknown; " + Spelling.advice(typed, labels)));
  }
}
