package weft.diagnose.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.table.Direction;
import weft.table.TimeRange;
import weft.tally.OutermostCalls;

/** A job's outermost file calls, summed by rank, place and size. */
record FileCalls(List<Load> loads) {
  /**
   * A system call is a file call if it names a file, and not one that the kernel makes up. POSIX
   * calls give the size of MPI-IO's requests only if most of its bytes were seen to pass them.
   */
  private static final String SUMS =
      """
      WITH carried AS (
        SELECT file, %2$s AS writes, sum(bytes) FILTER (api = 'posix') AS inner_bytes,
          inner_bytes / sum(calls) FILTER (api = 'posix') AS request_bytes
        FROM profile WHERE (api = 'mpiio' OR nested AND api = 'posix') AND (%1$s OR %2$s) AND %3$s
        GROUP BY file, writes
        HAVING request_bytes > 0 AND isfinite(request_bytes)
          AND 2 * inner_bytes >= sum(bytes) FILTER (api = 'mpiio')),
      own AS (
        SELECT * FROM %4$s
        WHERE api <> 'mpi' AND %3$s AND (api <> 'syscall' OR NOT regexp_matches(file, '^/(proc|sys|dev)/'))),
      sized AS (
        SELECT own.*, coalesce(request_bytes, bytes / greatest(calls, 1)) AS size,
          coalesce(bytes / request_bytes, calls) AS requests
        FROM own LEFT JOIN carried
          ON (CASE WHEN api = 'mpiio' THEN own.file END) = carried.file
            AND contains(name, 'write') = writes)
      SELECT endpoint, api, name, site,
        CASE WHEN size IS NULL THEN -1 ELSE floor(log2(greatest(size, 1))) END::INTEGER AS size_class,
        sum(calls)::DOUBLE, sum(requests)::DOUBLE, coalesce(sum(bytes), 0)::DOUBLE,
        coalesce(sum(greatest(time_ns, 0)), 0)::DOUBLE,
        coalesce(min(min_ns), 0)::DOUBLE, coalesce(max(max_ns), 0)::DOUBLE, min(start_ns), max(end_ns)
      FROM sized GROUP BY endpoint, api, name, site, size_class ORDER BY ALL
      """;

  private record Sum(
      @Nullable Integer endpoint,
      String api,
      String name,
      @Nullable String site,
      int sizeClass,
      double calls,
      double requests,
      double bytes,
      double timeNs,
      double shortestNs,
      double longestNs,
      @Nullable Long startNs,
      @Nullable Long endNs) {}

  static FileCalls of(Subject subject) {
    return subject.shared(FileCalls.class, FileCalls::read);
  }

  List<Load> where(Predicate<Load> wanted) {
    return loads.stream().filter(wanted).toList();
  }

  private static FileCalls read(Subject subject) {
    Job job = subject.job();
    Map<Integer, Rank> ranks = new HashMap<>();
    job.ranks().forEach(rank -> ranks.put(rank.endpoint(), rank));
    Map<Kind, Kind> kinds = new HashMap<>();
    List<Load> loads = new ArrayList<>();
    String sql =
        SUMS.formatted(
            Direction.READ.sql(), Direction.WRITE.sql(), job.ownsTotals(), OutermostCalls.SQL);
    subject
        .data()
        .forEach(
            Sum.class,
            sum ->
                loads.add(
                    new Load(
                        loads.size(),
                        ranks.get(sum.endpoint),
                        kinds.computeIfAbsent(kind(sum), kind -> kind),
                        sum.calls,
                        sum.requests,
                        sum.bytes,
                        sum.timeNs,
                        sum.shortestNs,
                        sum.longestNs,
                        new TimeRange(
                            Objects.requireNonNullElse(sum.startNs, job.range().startNs()),
                            Objects.requireNonNullElse(sum.endNs, job.range().endNs())))),
            sql);
    return new FileCalls(new Completion(loads).loads());
  }

  private static Kind kind(Sum sum) {
    return new Kind(sum.api, new Place(sum.name, sum.site), Operation.of(sum.name), sum.sizeClass);
  }
}
