package weft.diagnose.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.table.Direction;
import weft.table.TimeRange;

/**
 * What one host wrote to or read from files while the job ran.
 *
 * @param program the one that moved most; null if only the file system's counters show it
 * @param own whether the job's ranks did most of it
 * @param bytes per second
 */
record StorageTraffic(
    String host, Direction direction, @Nullable String program, boolean own, Curve bytes) {

  // MPI-IO is left out, since its bytes pass through these layers too.
  private static final String MOVES =
      """
      WITH moves AS (
        SELECT endpoint, name, start_ns, start_ns + duration_ns AS end_ns, bytes FROM calls
        WHERE api IN ('posix', 'stdio', 'syscall') AND bytes > 0
        UNION ALL
        SELECT endpoint, name, start_ns, end_ns, bytes FROM profile
        WHERE api IN ('posix', 'stdio', 'syscall') AND bytes > 0 AND NOT traced)
      SELECT host, name, coalesce(program, 'a recorded program'), %s,
        min(m.start_ns), max(m.end_ns), sum(bytes)::DOUBLE
      FROM moves m JOIN endpoints e ON e.id = m.endpoint
      WHERE host IS NOT NULL AND m.end_ns >= $1 AND m.start_ns <= $2 AND %s
      GROUP BY 1, 2, 3, 4, (m.start_ns - $1) // $3, (m.end_ns - $1) // $3 ORDER BY ALL
      """;

  /** A file system that counts this much more than was recorded has another program using it. */
  private static final double UNRECORDED = 1.5;

  private record Move(
      String host,
      String name,
      String program,
      boolean own,
      long startNs,
      long endNs,
      double bytes) {}

  static List<StorageTraffic> read(Subject subject) {
    TimeRange range = subject.job().range();
    String sql = MOVES.formatted(subject.job().owns("m.endpoint"), subject.sameWorld("e.run"));
    List<Move> moves =
        subject.data().list(Move.class, sql, range.startNs(), range.endNs(), Curve.binNs(range));
    List<StorageTraffic> all = new ArrayList<>();
    for (Direction direction : Direction.values()) {
      Map<String, StorageTraffic> byHost = new TreeMap<>();
      moves.stream()
          .filter(move -> direction.includes(move.name))
          .collect(Collectors.groupingBy(Move::host))
          .forEach((host, own) -> byHost.put(host, recorded(host, direction, own, range)));
      String signal =
          direction == Direction.WRITE ? "lustre_write_throughput" : "lustre_read_throughput";
      for (Reading counted : Readings.of(subject).anywhere(signal)) {
        StorageTraffic known = byHost.get(counted.host());
        if (counted.curve().total() > (known == null ? 0 : UNRECORDED * known.bytes.total())) {
          byHost.put(
              counted.host(),
              new StorageTraffic(counted.host(), direction, null, false, counted.curve()));
        }
      }
      all.addAll(byHost.values());
    }
    return all;
  }

  private static StorageTraffic recorded(
      String host, Direction direction, List<Move> moves, TimeRange range) {
    Curve bytes = new Curve(range);
    Map<String, Double> byProgram = new TreeMap<>();
    double ownLead = 0;
    for (Move move : moves) {
      bytes.spread(move.startNs, move.endNs, move.bytes);
      byProgram.merge(move.program, move.bytes, Double::sum);
      ownLead += move.own ? move.bytes : -move.bytes;
    }
    String program = Collections.max(byProgram.entrySet(), Map.Entry.comparingByValue()).getKey();
    return new StorageTraffic(host, direction, program, ownLead > 0, bytes);
  }
}
