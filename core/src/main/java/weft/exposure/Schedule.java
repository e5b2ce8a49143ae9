package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/** The jobs that started, in the order of their starts, and the hosts of each. */
public final class Schedule {
  private static final String JOBS =
      """
      CREATE OR REPLACE TABLE schedule_jobs AS
      WITH latest AS (
        SELECT greatest(max(start_ns), max(end_ns), (SELECT max(time_ns) FROM events)) AS ns
        FROM jobs)
      SELECT job, user_name, app, start_ns, greatest(start_ns, coalesce(end_ns, ns + 1)) AS end_ns,
        nodes, end_ns IS NOT NULL AND coalesce(state, 'COMPLETED') = 'COMPLETED' AS completed, run,
        source_id,
        (row_number() OVER (ORDER BY start_ns, job, run, source_id) - 1)::INTEGER AS position
      FROM jobs, latest WHERE start_ns <= ? AND coalesce(jobs.end_ns >= ?, true)
      """;

  private static final String HOSTS =
      """
      CREATE OR REPLACE TABLE schedule_hosts AS
      SELECT host, (row_number() OVER (ORDER BY length(host), host) - 1)::INTEGER AS number
      FROM (SELECT DISTINCT host FROM job_nodes)
      """;

  /** An id that was used again stands for several jobs, each from a source of its own. */
  private static final String ALLOCATIONS =
      """
      SELECT position::BIGINT << 32 | number AS pair
      FROM job_nodes JOIN schedule_jobs USING (run, source_id, job)
      JOIN schedule_hosts USING (host)
      ORDER BY pair
      """;

  /**
   * The time that the logs can be taken to cover: their span, and to either side twenty of the
   * usual gaps between their busy hours. No row if they are too sparse to tell, or miss all jobs.
   */
  private static final String LOGGED =
      """
      WITH hours AS (SELECT DISTINCT time_ns // 3_600_000_000_000 AS hour FROM events),
      logged AS (
        SELECT 20 * (max(hour) - min(hour)) // count(*) + 1 AS margin,
          (min(hour) - margin) * 3.6e12 AS from_ns, (max(hour) + margin) * 3.6e12 AS to_ns
        FROM hours HAVING count(*) >= 24)
      SELECT greatest(from_ns, -9e18)::BIGINT, least(to_ns, 9e18)::BIGINT FROM logged
      WHERE EXISTS (FROM jobs WHERE start_ns BETWEEN from_ns AND to_ns)
      """;

  private static final int[] NO_HOSTS = {};

  private final List<Job> jobs = new ArrayList<>();
  private final List<String> hosts;

  /** By job: its hosts in ascending order, where {@code ~n} stands for "and all up to n". */
  private final int[][] allocations;

  private final long leftOut;

  private Schedule(Dataset data, TimeRange during) {
    data.query(result -> {}, JOBS, during.endNs(), during.startNs());
    data.query(result -> {}, HOSTS);
    hosts = data.list(String.class, "SELECT host FROM schedule_hosts ORDER BY number");
    allocations = new int[data.list(Integer.class, "SELECT count(*) FROM schedule_jobs").get(0)][];
    Arrays.fill(allocations, NO_HOSTS);
    data.query(this::readAllocations, ALLOCATIONS);
    data.query(this::readJobs, "FROM schedule_jobs ORDER BY position");
    leftOut = data.list(Long.class, "SELECT count(start_ns) FROM jobs").get(0) - jobs.size();
    data.query(result -> {}, "DROP TABLE schedule_jobs");
    data.query(result -> {}, "DROP TABLE schedule_hosts");
  }

  public static Schedule of(Dataset data) {
    return new Schedule(data, TimeRange.ALL);
  }

  /** Without the jobs that ran well before or after the logs, and so only seem to be quiet. */
  static Schedule whileLogged(Dataset data) {
    return new Schedule(
        data, data.list(TimeRange.class, LOGGED).stream().findAny().orElse(TimeRange.ALL));
  }

  /** How many jobs {@link #whileLogged} passed over. */
  long leftOut() {
    return leftOut;
  }

  /** Other classes know a job by its index in this list. */
  public List<Job> jobs() {
    return Collections.unmodifiableList(jobs);
  }

  /** Every host that any job had. */
  public List<String> hosts() {
    return hosts;
  }

  public boolean hasHosts(int job) {
    return allocations[job].length > 0;
  }

  /** Gives each host of a job once, as its index in {@link #hosts}. */
  public void forEachHost(int job, IntConsumer action) {
    int host = 0;
    for (int entry : allocations[job]) {
      if (entry >= 0) {
        host = entry;
        action.accept(host);
      }
      while (host < ~entry) {
        action.accept(++host);
      }
    }
  }

  private void readAllocations(ResultSet pairs) throws SQLException {
    IntArrayList entries = new IntArrayList();
    long previous = -1;
    while (pairs.next()) {
      long pair = pairs.getLong(1);
      if (previous >= 0 && pair >> 32 != previous >> 32) {
        allocations[(int) (previous >> 32)] = entries.toIntArray();
        entries.clear();
      }
      if (entries.isEmpty() || pair > previous + 1) {
        entries.add((int) pair);
      } else if (pair > previous) {
        if (entries.topInt() < 0) {
          entries.popInt();
        }
        entries.add(~(int) pair);
      }
      previous = pair;
    }
    if (previous >= 0) {
      allocations[(int) (previous >> 32)] = entries.toIntArray();
    }
  }

  private void readJobs(ResultSet rows) throws SQLException {
    Map<String, String> names = new HashMap<>();
    while (rows.next()) {
      int[] hostCount = {0};
      forEachHost(jobs.size(), host -> hostCount[0]++);
      jobs.add(
          new Job(
              rows.getString(1),
              shared(rows.getString(2), names),
              shared(rows.getString(3), names),
              rows.getLong(4),
              rows.getLong(5),
              Math.max(1, Math.max(rows.getInt(6), hostCount[0])),
              rows.getBoolean(7)));
    }
  }

  private static @Nullable String shared(@Nullable String name, Map<String, String> names) {
    return name == null ? null : names.computeIfAbsent(name, same -> same);
  }
}
