package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.run.Dataset;
import weft.topology.OpenFabric;

/** Where the hosts of a schedule lie: on which leaves of the fabric or, without one, cabinets. */
public final class Layout {
  private static final int UNKNOWN = -1;

  private final Schedule schedule;
  private final @Nullable Fabric fabric;
  private final int[][] terminals;
  private final int[] group;

  private Layout(Schedule schedule, @Nullable Fabric fabric) {
    this.schedule = schedule;
    List<String> hosts = schedule.hosts();
    terminals = new int[hosts.size()][0];
    group = new int[hosts.size()];
    boolean anyOnFabric = false;
    for (int host = 0; fabric != null && host < group.length; host++) {
      terminals[host] =
          fabric.terminalsOf(hosts.get(host)).stream().mapToInt(Terminal::id).toArray();
      group[host] = terminals[host].length == 0 ? UNKNOWN : fabric.leaf(terminals[host][0]);
      anyOnFabric |= group[host] != UNKNOWN;
    }
    this.fabric = anyOnFabric ? fabric : null;
    Map<String, Integer> cabinets = new HashMap<>();
    for (int host = 0; !anyOnFabric && host < group.length; host++) {
      List<String> around = Enclosures.around(hosts.get(host));
      group[host] =
          around.isEmpty()
              ? UNKNOWN
              : cabinets.computeIfAbsent(around.get(0), c -> cabinets.size());
    }
  }

  public static Layout of(Dataset data) {
    return of(Schedule.of(data), data);
  }

  /** Of only the jobs that ran in the time that the logs cover, as comparisons need. */
  public static Layout whileLogged(Dataset data) {
    return of(Schedule.whileLogged(data), data);
  }

  private static Layout of(Schedule schedule, Dataset data) {
    return new Layout(schedule, OpenFabric.in(data).map(OpenFabric::fabric).orElse(null));
  }

  public Schedule schedule() {
    return schedule;
  }

  /** Empty also if no job's host is on it. */
  public Optional<Fabric> fabric() {
    return Optional.ofNullable(fabric);
  }

  /** The leaves of a job, as ids of the fabric's nodes, or else numbers for its cabinets. */
  public IntSet groups(int job) {
    IntSet groups = new IntOpenHashSet();
    schedule.forEachHost(job, host -> groups.add(group[host]));
    groups.remove(UNKNOWN);
    return groups;
  }

  /** Over how many leaves or cabinets a job is spread; 0 if that is not known. */
  public int spread(int job) {
    return groups(job).size();
  }

  int[] terminals(int host) {
    return terminals[host];
  }
}
