package weft.source.ior;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.table.Api;

/** How a test was set up, as far as the output says. The CSV form says nothing of it. */
final class Options {
  private static final Pattern COUNT = Pattern.compile("\\d{1,15}");

  private final Map<String, String> values = new HashMap<>();

  /** The first value holds: later lines of the same shape are hints, or not IOR's. */
  void put(String key, String value) {
    values.putIfAbsent(key.strip().toLowerCase(Locale.ROOT), value.strip());
  }

  /** Version 3.0 has "clients = 16 (1 per node)". */
  OptionalLong tasks() {
    return count(values.containsKey("tasks") ? "tasks" : "clients");
  }

  /** Version 3.0 has "pattern = strided (4 segments)", and only when verbose. */
  OptionalLong segments() {
    return count(values.containsKey("segments") ? "segments" : "pattern");
  }

  /** The layer below IOR's back end. */
  Api api() {
    return List.of("mpiio", "hdf5", "ncmpi").contains(backEnd()) ? Api.MPIIO : Api.POSIX;
  }

  /** Words for what makes results incomparable, other than sizes. */
  List<String> traits() {
    List<String> traits = new ArrayList<>();
    if (!backEnd().isEmpty()) {
      traits.add(backEnd());
    }
    if (values.containsKey("access")) {
      traits.add(get("access").contains("file-per-process") ? "file-per-process" : "shared");
    }
    if (get("access").contains("collective") || get("type").contains("collective")) {
      traits.add("collective");
    }
    if (get("ordering in a file").contains("random")) {
      traits.add("random");
    }
    return traits;
  }

  private String backEnd() {
    return get("api").replaceFirst("\\s.*", "");
  }

  private String get(String key) {
    return values.getOrDefault(key, "").toLowerCase(Locale.ROOT);
  }

  private OptionalLong count(String key) {
    Matcher number = COUNT.matcher(get(key));
    return number.find() ? OptionalLong.of(Long.parseLong(number.group())) : OptionalLong.empty();
  }
}
