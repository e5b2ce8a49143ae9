package weft.source.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;
import weft.WeftException;

/** A table of a patterns file, which names its mistakes with their lines. */
record Keys(String file, int line, TomlTable table) {
  /** A value and where it stands. */
  record Value(String file, int line, String key, Object content) {
    String place() {
      return file + ":" + line;
    }

    WeftException mistake(String problem) {
      return new WeftException(place() + ": " + key + ": " + problem);
    }

    <T> T parsed(Function<String, T> parser) {
      if (!(content instanceof String text)) {
        throw mistake("it takes text in quotes");
      }
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw mistake(String.valueOf(e.getMessage()));
      }
    }

    boolean flag() {
      if (content instanceof Boolean flag) {
        return flag;
      }
      throw mistake("it takes true or false");
    }

    /** The elements of a list, or else the value itself. */
    List<Value> items() {
      return content instanceof TomlArray array
          ? IntStream.range(0, array.size())
              .mapToObj(i -> new Value(file, array.inputPositionOf(i).line(), key, array.get(i)))
              .toList()
          : List.of(this);
    }

    boolean isTable() {
      return content instanceof TomlTable;
    }

    Keys keys() {
      if (content instanceof TomlTable inner) {
        return new Keys(file, line, inner);
      }
      throw mistake("it takes a table");
    }
  }

  /** In the order of the file. */
  List<Value> values() {
    List<Value> values = new ArrayList<>();
    for (var entry : table.entrySet()) {
      int at = Objects.requireNonNull(table.inputPositionOf(List.of(entry.getKey()))).line();
      values.add(new Value(file, at, entry.getKey(), entry.getValue()));
    }
    values.sort((a, b) -> Integer.compare(a.line(), b.line()));
    return values;
  }

  Optional<Value> get(String key) {
    return values().stream().filter(value -> meaning(value).equals(key)).findFirst();
  }

  boolean flag(String key) {
    return get(key).map(Value::flag).orElse(false);
  }

  /** The key as the manual spells it. */
  static String meaning(Value value) {
    String key = value.key().toLowerCase(Locale.ROOT).replace('-', '_');
    return switch (key) {
      case "regexp", "re", "match", "expression", "expr" -> "regex";
      case "pattern" -> value.content() instanceof String ? "regex" : key;
      case "timestamp_format", "date_format" -> "time_format";
      case "code" -> "name";
      default -> key;
    };
  }

  WeftException mistake(String problem) {
    return new WeftException(file + ":" + line + ": " + problem);
  }
}
