package weft.draft;

import java.util.List;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Lines of TOML, in which users' text can end neither a string nor a comment. */
final class TomlText {
  private final StringBuilder text = new StringBuilder();

  void table(String heading) {
    text.append('\n').append(heading).append('\n');
  }

  void comment(String remark) {
    text.append("# ").append(remark.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")).append('\n');
  }

  void set(String key, String value) {
    text.append(key).append(" = ").append(quoted(value)).append('\n');
  }

  void set(String key, List<String> values) {
    String list = values.stream().map(TomlText::quoted).collect(Collectors.joining(", ", "[", "]"));
    text.append(key).append(" = ").append(values.size() == 1 ? quoted(values.get(0)) : list);
    text.append('\n');
  }

  /** A value with where it comes from. The remark is Weft's own text. */
  void set(String key, Object value, String remark) {
    Object typed = value instanceof String string ? quoted(string) : value;
    text.append("%-23s # %s".formatted(key + " = " + typed, remark)).append('\n');
  }

  void append(TomlText more) {
    text.append(more.text);
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private static String quoted(String value) {
    return "\"" + Toml.tomlEscape(value) + "\"";
  }
}
