package weft.diff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.diff.Change.Aspect;
import weft.diff.Change.Unit;
import weft.table.Table;
import weft.table.TimeRange;

/** Compares the mean time of each call. */
final class CallChanges {
  /** A slower call is noise unless it adds this share of the run time, and this much a process. */
  private static final double NOISE_SHARE = 0.05;

  private static final double NOISE_SECONDS = 0.05;

  /** These wait for the launcher, which differs from run to run. */
  private static final Set<String> LAUNCH = Set.of("MPI_Init", "MPI_Init_thread", "MPI_Finalize");

  private static final String WHOLE =
      "SELECT api, name, calls, time_ns FROM profile WHERE time_ns IS NOT NULL";
  private static final String WITHIN =
      """
      SELECT api, name, count AS calls, duration_ns AS time_ns FROM calls
      WHERE start_ns BETWEEN %1$s AND %2$s
      UNION ALL SELECT api, name, calls, time_ns FROM profile
      WHERE NOT traced AND time_ns IS NOT NULL AND start_ns BETWEEN %1$s AND %2$s
      """;
  private static final String TOTALS =
      """
      SELECT api, name, sum(calls)::DOUBLE, sum(time_ns) / 1e9 FROM (%s)
      GROUP BY api, name HAVING sum(calls) > 0 AND sum(time_ns) IS NOT NULL ORDER BY api, name
      """;
  private static final String PROCESSES =
      """
      SELECT count(*), coalesce(sum(greatest(0, least(end_ns, ?) - greatest(start_ns, ?))), 0) / 1e9
      FROM endpoints WHERE id IN (SELECT endpoint FROM profile) AND start_ns <= end_ns
      """;

  private record Total(String api, String name, double calls, double seconds) {
    double mean() {
      return seconds / calls;
    }

    /** A region may bear the name of a function, and Darshan has a "write" in each layer. */
    String label() {
      boolean plain = api.equals("posix") || (api.startsWith("mpi") && name.startsWith("MPI_"));
      return plain ? name : api + " " + name;
    }
  }

  private record Processes(long count, double seconds) {}

  private final Map<String, Total> totals = new LinkedHashMap<>();
  private final Processes processes;

  private CallChanges(Side side) {
    TimeRange range = side.range();
    String rows =
        range.equals(TimeRange.ALL) ? WHOLE : WITHIN.formatted(range.startNs(), range.endNs());
    side.data()
        .forEach(Total.class, each -> totals.put(each.label(), each), TOTALS.formatted(rows));
    processes = side.data().list(Processes.class, PROCESSES, range.endNs(), range.startNs()).get(0);
  }

  static boolean hasCalls(Side side) {
    return side.data().count(Table.PROFILE) > 0;
  }

  static List<Change> between(Side before, Side after) {
    return new CallChanges(before).to(new CallChanges(after));
  }

  private List<Change> to(CallChanges after) {
    double runSeconds = Math.max(runSeconds(), after.runSeconds());
    double noise = Math.max(NOISE_SHARE * runSeconds, NOISE_SECONDS * after.processes.count());
    Map<String, Total> either = new LinkedHashMap<>(totals);
    either.putAll(after.totals);
    List<Change> changes = new ArrayList<>();
    either.forEach(
        (label, latest) -> {
          Double was = mean(label);
          Double is = after.mean(label);
          if (!Objects.equals(was, is)) {
            double added = ((is == null ? 0 : is) - (was == null ? 0 : was)) * latest.calls();
            double impact = runSeconds == 0 ? 0 : Math.min(1, Math.abs(added) / runSeconds);
            boolean significant = added >= noise && !LAUNCH.contains(label);
            changes.add(new Change(Aspect.TIME, label, Unit.SECONDS, was, is, impact, significant));
          }
        });
    return changes;
  }

  private @Nullable Double mean(String label) {
    Total total = totals.get(label);
    return total == null ? null : total.mean();
  }

  /** Summed over the processes; where that is not known, the time in calls. */
  private double runSeconds() {
    return processes.seconds() > 0
        ? processes.seconds()
        : totals.values().stream().mapToDouble(Total::seconds).sum();
  }
}
