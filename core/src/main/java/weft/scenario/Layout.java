package weft.scenario;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.units.Human;

/**
 * Where everything runs. Named hosts are taken first, and may be shared; then come the servers, and
 * the jobs in the order of their rules.
 *
 * @param ranks for each job, the terminal of each rank
 */
public record Layout(List<Terminal> servers, List<List<Terminal>> ranks) {
  /** The same for the same scenario and seed. */
  public static Layout of(Scenario scenario) {
    Fabric fabric = scenario.fabric();
    FreeHosts free = new FreeHosts(fabric);
    List<Job> jobs = scenario.jobs();
    takeNamed(scenario.servers().placement(), fabric, free);
    jobs.forEach(job -> takeNamed(job.placement(), fabric, free));

    Random random = Dice.of(scenario, -1, Dice.Use.PLACEMENT);
    Servers wanted = scenario.servers();
    List<String> servers =
        hosts("the servers", wanted.placement(), wanted.count(), free, true, random);
    List<List<Terminal>> ranks = new ArrayList<>(Collections.nCopies(jobs.size(), List.of()));
    IntStream.range(0, jobs.size())
        .boxed()
        .sorted(Comparator.comparing(index -> rule(jobs.get(index).placement())))
        .forEachOrdered(index -> ranks.set(index, ranksOf(scenario, index, free)));
    return new Layout(servers.stream().map(fabric::terminal).toList(), List.copyOf(ranks));
  }

  /** The distinct hosts of a job, in the order of its ranks. */
  public List<String> hosts(int job) {
    return ranks.get(job).stream().map(Terminal::host).distinct().toList();
  }

  private static List<Terminal> ranksOf(Scenario scenario, int index, FreeHosts free) {
    Job job = scenario.jobs().get(index);
    Random random = Dice.of(scenario, index, Dice.Use.PLACEMENT);
    List<Terminal> ranks = new ArrayList<>();
    for (String name :
        hosts("job " + job.name(), job.placement(), job.nodes(), free, false, random)) {
      List<Terminal> adapters = scenario.fabric().terminalsOf(name);
      if (adapters.isEmpty()) {
        adapters = List.of(scenario.fabric().terminal(name));
      }
      for (int local = 0; local < job.ranksPerNode(); local++) {
        ranks.add(adapters.get(local % adapters.size()));
      }
    }
    return List.copyOf(ranks);
  }

  private static List<String> hosts(
      String whose,
      Placement placement,
      int count,
      FreeHosts free,
      boolean forServers,
      Random random) {
    List<String> hosts =
        placement instanceof Placement.Hosts named
            ? named.names()
            : free.take(rule(placement), count, forServers, random);
    if (hosts.size() < count) {
      throw new WeftException(
          "%s would need %s, with %s to choose from"
              .formatted(whose, Human.count(count, "host"), Human.count(hosts.size())));
    }
    return hosts.subList(0, count);
  }

  private static void takeNamed(Placement placement, Fabric fabric, FreeHosts free) {
    if (placement instanceof Placement.Hosts named) {
      named.names().forEach(name -> free.take(fabric.terminal(name).host()));
    }
  }

  private static Placement.Rule rule(Placement placement) {
    return placement instanceof Placement.Rule rule ? rule : Placement.Rule.OWN_LEAVES;
  }
}
