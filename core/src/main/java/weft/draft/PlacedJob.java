package weft.draft;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.hosts.HostList;

/**
 * A running job on the fabric.
 *
 * @param hosts as the fabric spells them; for a job with no host list, free ones that stand in
 * @param missing its hosts that the fabric lacks
 * @param shared how many of its hosts also ran another job, or are servers
 */
record PlacedJob(RunningJob job, List<String> hosts, List<String> missing, int shared) {
  /** The largest first. */
  static List<PlacedJob> all(List<RunningJob> jobs, Fabric fabric, List<Terminal> servers) {
    Set<String> taken = servers.stream().map(Terminal::host).collect(Collectors.toSet());
    Set<String> takenTwice = new HashSet<>();
    for (RunningJob job : jobs) {
      onFabric(job, fabric).stream().filter(host -> !taken.add(host)).forEach(takenTwice::add);
    }
    Iterator<String> free = fabric.hosts().stream().filter(h -> !taken.contains(h)).iterator();
    List<PlacedJob> placed = new ArrayList<>();
    for (RunningJob job : jobs) {
      List<String> hosts = new ArrayList<>(onFabric(job, fabric));
      while (job.hosts().isEmpty() && hosts.size() < job.nodes() && free.hasNext()) {
        hosts.add(free.next());
      }
      placed.add(
          new PlacedJob(
              job,
              List.copyOf(hosts),
              job.hosts().stream().filter(host -> fabric.terminalsOf(host).isEmpty()).toList(),
              (int) hosts.stream().filter(takenTwice::contains).count()));
    }
    placed.sort(Comparator.comparingInt(job -> -job.hosts.size()));
    return placed;
  }

  boolean hasRealHosts() {
    return !job.hosts().isEmpty();
  }

  String hostList() {
    return HostList.compress(hosts);
  }

  private static List<String> onFabric(RunningJob job, Fabric fabric) {
    return job.hosts().stream()
        .flatMap(host -> fabric.terminalsOf(host).stream())
        .map(Terminal::host)
        .distinct()
        .toList();
  }
}
