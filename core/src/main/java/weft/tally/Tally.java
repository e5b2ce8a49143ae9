package weft.tally;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weft.run.Dataset;

/** Sums the profile by call name. Ranks with one number in several runs or jobs count as one. */
public final class Tally {
  /** What splits the rows, besides the calls' names. */
  public enum By {
    NAME,
    RANK,
    SITE,
    FILE
  }

  /** The endpoints whose run time counts: ranks, and other processes that made calls. */
  static final String PROCESSES =
      """
      processes AS (
        SELECT id, run, source_id, rank, host, program, end_ns - start_ns AS run_ns FROM endpoints
        WHERE rank IS NOT NULL OR id IN (SELECT endpoint FROM profile))
      """;

  // A sum over ranks has no endpoint. It belongs to no one rank, so by rank it has no share.
  private static final String TOTALS =
      """
      WITH %1$s,
      run_times AS (SELECT %2$s AS rank, sum(run_ns) AS run_ns FROM processes GROUP BY 1),
      totals AS (
        SELECT %2$s AS rank, %3$s AS site, %4$s AS file, api, name,
          sum(calls)::BIGINT AS calls,
          sum(time_ns)::BIGINT AS time_ns,
          sum(time_ns) / nullif(sum(calls) FILTER (time_ns IS NOT NULL), 0) AS mean_ns,
          min(min_ns) AS min_ns,
          max(max_ns) AS max_ns,
          sum(bytes)::BIGINT AS bytes,
          NOT %5$b OR count(endpoint) = count(*) AS has_share
        FROM profile LEFT JOIN endpoints ON id = endpoint
        GROUP BY 1, 2, 3, 4, 5)
      SELECT totals.rank, site, file, api, name, calls, time_ns,
        CASE WHEN has_share AND run_ns > 0 THEN time_ns / run_ns END,
        mean_ns, min_ns, max_ns, bytes
      FROM totals LEFT JOIN run_times ON totals.rank IS NOT DISTINCT FROM run_times.rank
      ORDER BY totals.rank, time_ns DESC, calls DESC, api, name, site, file
      """;

  private Tally() {}

  /** Largest time first; by rank, within each rank. */
  public static List<TallyRow> rows(Dataset data, By by) {
    List<TallyRow> rows = new ArrayList<>();
    forEach(data, by, rows::add);
    return List.copyOf(rows);
  }

  /** As {@link #rows}, holding one row at a time. */
  public static void forEach(Dataset data, By by, Consumer<TallyRow> action) {
    String sql =
        TOTALS.formatted(
            PROCESSES,
            by == By.RANK ? "rank" : "NULL::INTEGER",
            by == By.SITE ? "site" : "NULL::VARCHAR",
            by == By.FILE ? "file" : "NULL::VARCHAR",
            by == By.RANK);
    data.forEach(TallyRow.class, action, sql);
  }
}
