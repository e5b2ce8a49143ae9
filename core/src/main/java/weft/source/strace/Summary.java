package weft.source.strace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.table.Api;
import weft.table.ProfileRow;

/** The table of -c and -C, read by its header, since -U chooses the columns. */
final class Summary {
  private static final List<String> COLUMNS =
      List.of(
          "%time", "seconds", "usecs/call", "calls", "errors", "syscall", "shortest", "longest");
  private static final Pattern NAME = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Pattern COUNT = Pattern.compile("\\d{1,15}");
  private static final Pattern SECONDS = Pattern.compile("\\d{1,8}[.,]\\d+");

  private List<String> columns = List.of();

  static boolean isHeader(String line) {
    List<String> words = words(line);
    return words.contains("syscall") && words.contains("calls") && COLUMNS.containsAll(words);
  }

  /** Whether the last line that it took was of a table that has not come to its total. */
  boolean isOpen() {
    return !columns.isEmpty();
  }

  /** Whether the line is of a table. */
  boolean take(String line, @Nullable Integer endpoint, Consumer<ProfileRow> rows) {
    if (isHeader(line)) {
      columns = words(line);
      return true;
    }
    if (line.startsWith("System call usage summary") || (isOpen() && line.startsWith("---"))) {
      return true;
    }
    Map<String, String> cells = cells(words(line));
    String name = cells.getOrDefault("syscall", "");
    String calls = cells.getOrDefault("calls", "");
    if (isOpen() && line.endsWith("total")) {
      columns = List.of();
      return true;
    }
    if (!NAME.matcher(name).matches() || !COUNT.matcher(calls).matches()) {
      return false;
    }
    rows.accept(
        new ProfileRow(
            endpoint,
            null,
            null,
            Api.SYSCALL.label(),
            name,
            null,
            null,
            Long.parseLong(calls),
            nanoseconds(cells.get("seconds")),
            nanoseconds(cells.get("shortest")),
            nanoseconds(cells.get("longest")),
            null,
            false,
            false));
    return true;
  }

  private Map<String, String> cells(List<String> words) {
    List<String> filled = new ArrayList<>(columns);
    if (words.size() < filled.size()) {
      filled.remove("errors");
    }
    Map<String, String> cells = new HashMap<>();
    for (int i = 0; i < words.size() && words.size() == filled.size(); i++) {
      cells.put(filled.get(i), words.get(i));
    }
    return cells;
  }

  private static @Nullable Long nanoseconds(@Nullable String seconds) {
    return seconds != null && SECONDS.matcher(seconds).matches()
        ? Math.round(Double.parseDouble(seconds.replace(',', '.')) * 1e9)
        : null;
  }

  private static List<String> words(String line) {
    return List.of(line.replace("\ufeff", "").replace("% time", "%time").strip().split("\\s+"));
  }
}
