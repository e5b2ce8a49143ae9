package weft.record;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.hosts.RankSet;
import weft.run.Launch;

/**
 * What to record. The recorder holds the defaults of the size and the period, which are null here.
 *
 * @param ranks those to trace, or null for all; the others keep totals
 * @param maxBytes of raw trace, past which calls are only counted
 * @param counters the name of a set, or a file of counter names
 * @param counterRoot the folder that holds {@code sys}, {@code proc} and {@code run}, if not the
 *     root
 * @param strace whether to add the ranks' system calls
 * @param throttle null for file I/O at full speed
 */
public record RecordOptions(
    Mode mode,
    @Nullable RankSet ranks,
    @Nullable Long maxBytes,
    @Nullable Long periodNs,
    String counters,
    @Nullable Path counterRoot,
    boolean strace,
    @Nullable Throttle throttle) {
  public static final RecordOptions DEFAULTS =
      new RecordOptions(Mode.TRACE, null, null, null, "default", null, false, null);

  /** Whether to keep every call, or totals and the matrix only. */
  public enum Mode {
    TRACE,
    PROFILE
  }

  /** As a run's parameters. */
  public Map<String, String> asText() {
    Map<String, String> options = whatToRecord();
    if (throttle != null) {
      options.put(Launch.THROTTLE, String.valueOf(throttle.bytesPerSecond()));
      if (!throttle.paths().isEmpty()) {
        List<String> paths =
            throttle.paths().stream().map(p -> p.toAbsolutePath().normalize().toString()).toList();
        options.put(Launch.THROTTLE_PATHS, String.join(":", paths));
      }
    }
    return options;
  }

  /** By the names, and in the spelling, of {@code weft-exec}'s options. */
  private Map<String, String> whatToRecord() {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("mode", mode == Mode.TRACE ? "trace" : "profile");
    if (maxBytes != null) {
      options.put("max-size", String.valueOf(maxBytes));
    }
    if (periodNs != null) {
      options.put(
          "period", periodNs % 1_000_000 == 0 ? periodNs / 1_000_000 + "ms" : periodNs + "ns");
    }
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
    List<String> words = new ArrayList<>(throttle == null ? List.of() : throttle.asArguments());
    whatToRecord()
        .forEach(
            (name, value) -> words.add("--" + name + (name.equals("strace") ? "" : "=" + value)));
    return words;
  }
}
