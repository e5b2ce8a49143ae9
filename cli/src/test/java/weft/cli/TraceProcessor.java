package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Asks Perfetto's own trace processor about a trace. */
final class TraceProcessor {
  static final String COUNTS =
      "SELECT (SELECT count(*) FROM slice), (SELECT count(*) FROM flow),"
          + " (SELECT count(*) FROM counter)";

  // Dropped packets show only as statistics of severity "info". A cache miss drops nothing.
  private static final String FAULTS =
      """
      SELECT name, value FROM stats WHERE value > 0 AND name NOT GLOB '*_ns'
        AND name != 'clock_sync_cache_miss'
      UNION ALL SELECT 'unclosed', name FROM slice WHERE dur < 0
      UNION ALL SELECT 'backward arrow from', s.name FROM flow
        JOIN slice s ON s.id = slice_out JOIN slice r ON r.id = slice_in WHERE r.ts + r.dur < s.ts
      UNION ALL SELECT 'outside its parent', c.name FROM slice c JOIN slice p ON p.id = c.parent_id
        WHERE c.ts < p.ts OR c.ts + c.dur > p.ts + p.dur
      """;

  private TraceProcessor() {}

  /** Asserts that the trace loads whole, and gives each query's rows with cells joined by bars. */
  static List<List<String>> query(Path trace, String... queries) {
    Path scripts = Commands.HOME.resolve("scripts/perfetto");
    Commands.run(Commands.HOME, scripts.resolve("fetch")).succeeded();
    Outcome outcome =
        Commands.run(
            Commands.HOME, "node", scripts.resolve("query.js"), trace, FAULTS, List.of(queries));
    List<List<String>> results =
        outcome.succeeded().out().lines().map(TraceProcessor::rows).toList();
    assertThat(results.get(0)).as("faults in the trace").isEmpty();
    return results.subList(1, results.size());
  }

  private static List<String> rows(String json) {
    try {
      return Arrays.stream(new ObjectMapper().readValue(json, String[][].class))
          .map(cells -> String.join("|", cells))
          .toList();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
