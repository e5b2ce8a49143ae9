package weft.record;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.hosts.RankSet;

/**
 * What to record.
 *
 * @param ranks those to trace, or null for all; the others keep totals
 * @param maxBytes of raw trace, past which calls are only counted
 * @param counters the name of a set, or a file of counter names
 * @param counterRoot the folder that holds {@code sys}, {@code proc} and {@code run}, if not the
 *     root
 * @param strace whether to add the ranks' system calls
 */
public record RecordOptions(
    Mode mode,
    @Nullable RankSet ranks,
    long maxBytes,
    long periodNs,
    String counters,
    @Nullable Path counterRoot,
    boolean strace) {
  public static final RecordOptions DEFAULTS =
      new RecordOptions(Mode.TRACE, null, 2L << 30, 100_000_000, "default", null, false);

  /** Whether to keep every call, or totals and the matrix only. */
  public enum Mode {
    TRACE,
    PROFILE
  }

  /** By the names, and in the spelling, of {@code weft-exec}'s options. */
  public Map<String, String> asText() {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("mode", mode == Mode.TRACE ? "trace" : "profile");
    options.put("max-size", String.valueOf(maxBytes));
    options.put(
        "period", periodNs % 1_000_000 == 0 ? periodNs / 1_000_000 + "ms" : periodNs + "ns");
    options.put("counters", counters);
    if (ranks != null) {
      options.put("ranks", ranks.toString());
    }
    if (counterRoot != null) {
      options.put("counter-root", counterRoot.toString());
    }
    if (strace) {
      options.put("strace", "true");
    }
    return options;
  }

  List<String> asArguments() {
    return asText().entrySet().stream()
        .map(o -> o.getKey().equals("strace") ? "--strace" : "--" + o.getKey() + "=" + o.getValue())
        .toList();
  }
}
