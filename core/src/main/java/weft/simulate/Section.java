package weft.simulate;

import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tomlj.TomlTable;
import weft.WeftException;
import weft.source.TomlFile;

/** A table of a TOML file, all of whose keys are known. */
final class Section {
  private final Entry whole;
  private final List<String> known;
  private final Map<String, Entry> entries = new HashMap<>();

  private Section(Entry whole, List<String> known, List<String> outer) {
    this.whole = whole;
    this.known = known;
    if (!(whole.value() instanceof TomlTable table)) {
      throw whole.mistake("it takes a table, as in { " + known.get(0) + " = ... }");
    }
    table.entrySet().forEach(pair -> add(table, pair.getKey(), pair.getValue(), outer));
  }

  /** The top level of a file, which messages call a {@code noun}. */
  static Section read(TextInput file, String noun, List<String> known) {
    TomlFile kind = new TomlFile(noun, "write key = value, with text and units in quotes");
    try (Reader in = file.open()) {
      Entry whole = new Entry(file.name(), 1, noun, kind.parse(file.name(), in));
      return new Section(whole, known, List.of());
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
  }

  /** One of its values, as a table with these keys. */
  Section inner(Entry table, List<String> keys) {
    return new Section(table, keys, known);
  }

  /** The table itself, for faults that no single key has. */
  Entry whole() {
    return whole;
  }

  Optional<Entry> get(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  Entry require(String key, String example) {
    return get(key)
        .orElseThrow(() -> whole.mistake("no " + key + " is given; add " + key + " = " + example));
  }

  private void add(TomlTable table, String typed, Object value, List<String> outer) {
    int line = Objects.requireNonNull(table.inputPositionOf(List.of(typed))).line();
    String key = Spelling.match(typed, known).orElse(null);
    if (key == null) {
      String wayOut =
          Spelling.match(typed, outer).isPresent()
              ? "it belongs at the top of the file, before any [table]"
              : Spelling.advice(typed, known);
      throw new Entry(whole.file(), line, whole.key(), value)
          .mistake("unknown key " + Spelling.quoted(typed) + "; " + wayOut);
    }
    Entry entry = new Entry(whole.file(), line, key, value);
    if (entries.put(key, entry) != null) {
      throw entry.mistake("it is given twice; remove one");
    }
  }
}
