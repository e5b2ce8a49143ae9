package weft.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.table.TimeRange;

/**
 * A process beside the job that writes files during an excerpt.
 *
 * @param file the one that it writes most to
 * @param server the host that takes most of its bytes, if the run knows it
 * @param slices its writes, summed over short stretches
 */
record Writer(
    String host,
    @Nullable String program,
    @Nullable String file,
    @Nullable String server,
    List<Burst> slices) {
  /** Less is a log. */
  private static final long LEAST_BYTES = 1 << 20;

  private static final int SLICES = 256;

  /** Calls that push out what was written belong to a burst, although they have no bytes. */
  private static final String CALLS =
      """
      FROM calls WHERE api IN ('posix', 'stdio') AND NOT (%s) AND %s
        AND regexp_matches(name, 'write|put|printf|sendfile|copy_file|sync|flush|close')
        AND start_ns + duration_ns > ? AND start_ns < ?
      """;

  private static final String SLICED =
      """
      SELECT endpoint, min(start_ns), max(start_ns + duration_ns), coalesce(sum(bytes), 0)
      %s GROUP BY endpoint, (start_ns - ?) // ? ORDER BY 1, 2
      """;

  private static final String PROCESSES =
      """
      WITH files AS (SELECT endpoint AS id, file, sum(bytes) AS bytes %s GROUP BY ALL),
        writers AS (SELECT id, arg_max(file, bytes) AS file FROM files GROUP BY id HAVING sum(bytes) >= ?),
        servers AS (SELECT src AS id, mode(host) AS server FROM messages JOIN endpoints ON dst = id
                    WHERE kind = 'storage' GROUP BY src)
      SELECT id, coalesce(host, 'process ' || id), coalesce(program, job), file, server
      FROM writers JOIN endpoints USING (id) LEFT JOIN servers USING (id) ORDER BY id
      """;

  private record Found(
      int id,
      String host,
      @Nullable String program,
      @Nullable String file,
      @Nullable String server) {}

  private record Slice(int endpoint, long startNs, long endNs, double bytes) {}

  static List<Writer> beside(Excerpt excerpt) {
    Subject subject = excerpt.subject();
    TimeRange range = excerpt.range();
    String calls =
        CALLS.formatted(
            subject.job().owns("endpoint"), subject.data().sameWorld(subject.job().run(), "run"));
    List<Found> processes =
        subject
            .data()
            .list(
                Found.class,
                PROCESSES.formatted(calls),
                range.startNs(),
                range.endNs(),
                LEAST_BYTES);
    Map<Integer, List<Burst>> slices = new LinkedHashMap<>();
    processes.forEach(process -> slices.put(process.id, new ArrayList<>()));
    if (!processes.isEmpty()) {
      subject
          .data()
          .forEach(
              Slice.class,
              slice ->
                  slices.getOrDefault(slice.endpoint, new ArrayList<>()).add(clipped(slice, range)),
              SLICED.formatted(calls),
              range.startNs(),
              range.endNs(),
              range.startNs(),
              range.durationNs() / SLICES + 1);
    }
    return processes.stream()
        .map(
            one ->
                new Writer(
                    one.host,
                    one.program,
                    one.file,
                    one.server,
                    slices.getOrDefault(one.id, List.of())))
        .toList();
  }

  double bytes() {
    return slices.stream().mapToDouble(Burst::bytes).sum();
  }

  private static Burst clipped(Slice slice, TimeRange range) {
    long startNs = Math.max(slice.startNs, range.startNs());
    long endNs = Math.min(slice.endNs, range.endNs());
    double share = (endNs - startNs + 1.0) / (slice.endNs - slice.startNs + 1);
    return new Burst(startNs - range.startNs(), endNs - range.startNs(), share * slice.bytes);
  }
}
