package weft.draft;

import java.util.List;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Lines of TOML, in which users' text can end neither a string nor a comment. */
public final class TomlText {
  private final StringBuilder text = new StringBuilder();

  public void table(String heading) {
    text.append('\n').append(heading).append('\n');
  }

  public void comment(String remark) {
    text.append("# ").append(remark.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")).append('\n');
  }

  public void set(String key, Object value) {
    text.append(key).append(" = ").append(typed(value)).append('\n');
  }

  public void set(String key, List<String> values) {
    String list = values.stream().map(TomlText::quoted).collect(Collectors.joining(", ", "[", "]"));
    text.append(key).append(" = ").append(values.size() == 1 ? quoted(values.get(0)) : list);
    text.append('\n');
  }

  /** A value with where it comes from. The remark is Weft's own text. */
  void set(String key, Object value, String remark) {

    text.append("%-23s # %s".formatted(key + " = " + typed(value), remark)).append('\n');
  }

  void append(TomlText more) {
    text.append(more.text);
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private static Object typed(Object value) {
    return value instanceof String string ? quoted(string) : value;
  }

  private static String quoted(String value) {
    return "\"" + Toml.tomlEscape(value) + "\"";
  }
}
