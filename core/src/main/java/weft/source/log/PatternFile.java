package weft.source.log;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.TomlFile;
import weft.source.log.Keys.Value;
import weft.table.EventType;

/** Reads and checks a TOML file of patterns. docs/logs.md lists the keys. */
final class PatternFile {
  private static final TomlFile KIND =
      new TomlFile("file of patterns", "write key = value, with an expression in 'single quotes'");
  private static final String IGNORE = "ignore";
  private static final String EXAMPLE =
      "[[pattern]], then type = \"link-down\" and regex = '^(?<time>\\S+) (?<node>\\S+) is down'";
  private static final List<String> FILE_KEYS =
      List.of("prefix", "time_format", "types", "distinct", "multiline", "name", "description");
  private static final List<String> RULE_KEYS =
      List.of("regex", "type", "name", "severity", "time_format", "twin", "description");

  private final List<Expression> prefixes = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final Map<String, EventType> types = new HashMap<>();
  private final List<String> doubts = new ArrayList<>();
  private @Nullable TimeFormat timeFormat;

  private PatternFile() {}

  static PatternSet read(Path path) {
    try (InputStream in =
        BOMInputStream.builder().setInputStream(Files.newInputStream(path)).get()) {
      return read(path.toString(), in);
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  static PatternSet builtIn(String format) {
    String name = format + ".toml";
    try (InputStream in = Objects.requireNonNull(PatternFile.class.getResourceAsStream(name))) {
      return read(name, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static PatternSet read(String file, InputStream in) throws IOException {
    Reader text = new InputStreamReader(in, StandardCharsets.UTF_8);
    return new PatternFile().whole(new Keys(file, 1, KIND.parse(file, text)));
  }

  private PatternSet whole(Keys top) {
    timeFormat = top.get("time_format").map(value -> value.parsed(TimeFormat::new)).orElse(null);
    top.get("prefix").ifPresent(all -> all.items().forEach(one -> prefixes.add(expression(one))));
    top.get("types").ifPresent(table -> table.keys().values().forEach(this::addType));
    if (top.get("regex").isPresent()) {
      addRule(top, null, Stream.concat(RULE_KEYS.stream(), FILE_KEYS.stream()).toList());
    } else {
      top.values().stream()
          .filter(value -> !FILE_KEYS.contains(Keys.meaning(value)))
          .forEach(this::addRules);
    }
    if (rules.isEmpty()) {
      throw top.mistake("there is no pattern; write " + EXAMPLE);
    }
    return new PatternSet(
        prefixes, rules, types, timeFormat, top.flag("distinct"), top.flag("multiline"), doubts);
  }

  private void addType(Value entry) {
    types.put(entry.key(), entry.parsed(PatternFile::type));
  }

  /** A list of tables under any name, a table, or a table of named tables. */
  private void addRules(Value value) {
    for (Value item : value.items()) {
      if (!item.isTable()) {
        throw value.mistake(
            "unknown key; the top of the file takes %s, and then %s"
                .formatted(String.join(", ", FILE_KEYS), EXAMPLE));
      }
      List<Value> inner = item.keys().values();
      if (!inner.isEmpty() && inner.stream().allMatch(Value::isTable)) {
        inner.forEach(named -> addRule(named.keys(), named.key(), RULE_KEYS));
      } else {
        addRule(item.keys(), value.isTable() ? value.key() : null, RULE_KEYS);
      }
    }
  }

  private void addRule(Keys keys, @Nullable String title, List<String> known) {
    for (Value value : keys.values()) {
      if (!known.contains(Keys.meaning(value))) {
        throw value.mistake(
            FILE_KEYS.contains(Keys.meaning(value))
                ? "it belongs at the top of the file, before any [[pattern]]"
                : "unknown key; a pattern takes " + String.join(", ", RULE_KEYS));
      }
    }
    Value regex = keys.get("regex").orElseThrow(() -> keys.mistake("no regex; write " + EXAMPLE));
    Expression expression = expression(regex);
    Optional<Value> type = keys.get("type");
    boolean ignored = type.isPresent() && type.get().parsed(IGNORE::equalsIgnoreCase);
    String name = keys.get("name").map(value -> value.parsed(String::strip)).orElse(title);
    EventType given =
        ignored ? null : type.map(value -> value.parsed(PatternFile::type)).orElse(null);
    if (type.isEmpty() && name != null) {
      given = EventType.named(name).orElse(null);
    }
    if (!ignored) {
      checkGroups(regex, expression, given != null);
    }
    rules.add(
        new Rule(
            expression,
            name,
            given,
            ignored,
            keys.get("severity").map(value -> value.parsed(PatternFile::severity)).orElse(null),
            keys.flag("twin"),
            keys.get("time_format")
                .map(value -> value.parsed(TimeFormat::new))
                .orElse(timeFormat)));
  }

  private void checkGroups(Value regex, Expression expression, boolean typed) {
    if (!gives(expression, Field.TIME, Field.DATE, Field.UPTIME)) {
      throw regex.mistake("it has no group for the time; add one, as in ^(?<time>\\S+ \\S+)");
    }
    if (!typed
        && !gives(expression, Field.TYPE)
        && (types.isEmpty() || !gives(expression, Field.CODE))) {
      throw regex.mistake("its pattern has no type; add type = \"...\", one of " + typeNames());
    }
    if (!gives(expression, Field.NODE, Field.GUID, Field.LID)
        && !expression.unknownGroups().isEmpty()) {
      doubts.add(
          "%s: the group '%s' means nothing to Weft, and none is named node, so these events have no place"
              .formatted(regex.place(), expression.unknownGroups().get(0)));
    }
  }

  private boolean gives(Expression own, Field... anyOf) {
    return Stream.concat(Stream.of(own), prefixes.stream())
        .anyMatch(expression -> Arrays.stream(anyOf).anyMatch(expression::gives));
  }

  private static Expression expression(Value value) {
    return value.parsed(source -> new Expression(source, value.place()));
  }

  private static EventType type(String name) {
    return EventType.named(name)
        .orElseThrow(
            () -> new IllegalArgumentException("'" + name + "' is none of " + typeNames()));
  }

  private static String typeNames() {
    return Arrays.stream(EventType.values()).map(EventType::label).collect(Collectors.joining(", "))
        + ", "
        + IGNORE;
  }

  private static String severity(String word) {
    return Severities.named(word)
        .orElseThrow(
            () -> new IllegalArgumentException("'" + word + "' is none of info, warning, error"));
  }
}
