package weft.advise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.scenario.Job;
import weft.scenario.Outcome;
import weft.scenario.Placement;
import weft.scenario.Scenario;

/** Has servers swap places with compute hosts, so that routes to them stay out of MPI's way. */
record ServerPlacement(Pool pool) implements Remedy {
  @Override
  public Kind kind() {
    return Kind.SERVER_PLACEMENT;
  }

  @Override
  public Optional<String> obstacle(Scenario scenario) {
    if (scenario.settings().adaptive()) {
      return Optional.of("routing is adaptive, so a place has no routes of its own");
    }
    if (scenario.fabric().hostsByLeaf().size() == 1) {
      return Optional.of("all hosts are on one leaf");
    }
    return Pool.serverHosts(scenario).stream()
        .filter(host -> scenario.fabric().terminalsOf(host).size() > 1)
        .findFirst()
        .map(host -> "the server " + host + " has several cables");
  }

  @Override
  public List<UnaryOperator<Plan>> variants(Scenario scenario, List<Outcome> before) {
    Fabric fabric = scenario.fabric();
    Set<String> servers = Set.copyOf(Pool.serverHosts(scenario));
    QuietPlaces places =
        new QuietPlaces(
            fabric,
            host ->
                servers.contains(host) || (pool.has(host) && fabric.terminalsOf(host).size() == 1));
    if (places.count() < servers.size()) {
      return List.of();
    }
    return Stream.of(1.0, 1.5, Double.POSITIVE_INFINITY)
        .map(headroom -> places.choose(servers.size(), headroom))
        .filter(chosen -> !servers.containsAll(chosen))
        .map(chosen -> fabric.hosts().stream().filter(Set.copyOf(chosen)::contains).toList())
        .distinct()
        .<UnaryOperator<Plan>>map(chosen -> plan -> move(plan, chosen))
        .toList();
  }

  private Plan move(Plan plan, List<String> chosen) {
    Scenario scenario = plan.scenario();
    Fabric fabric = scenario.fabric();
    List<String> servers = Pool.serverHosts(scenario);
    Iterator<String> targets = chosen.stream().filter(host -> !servers.contains(host)).iterator();
    Map<String, String> swaps = new HashMap<>();
    List<String> places = new ArrayList<>();
    List<String> steps = new ArrayList<>();
    for (String server : servers) {
      String place = chosen.contains(server) ? server : targets.next();
      places.add(place);
      if (!place.equals(server)) {
        swaps.put(place, server);
        swaps.put(server, place);
        steps.add("swap server %s with %s".formatted(at(fabric, server), at(fabric, place)));
      }
    }
    steps.add("this holds if each port keeps its routes, so dump the tables again afterwards");
    Scenario moved =
        scenario
            .withServers(scenario.servers().withPlacement(new Placement.Hosts(places)))
            .withJobs(job -> following(job, swaps, fabric));
    return plan.then(kind(), moved, steps).recabled(swaps);
  }

  /** A job that names its hosts keeps them, wherever they are plugged in. */
  private static Job following(Job job, Map<String, String> swaps, Fabric fabric) {
    if (job.placement() instanceof Placement.Hosts named) {
      return job.withPlacement(
          new Placement.Hosts(
              named.names().stream()
                  .map(name -> swaps.getOrDefault(fabric.terminal(name).host(), name))
                  .toList()));
    }
    return job;
  }

  private static String at(Fabric fabric, String host) {
    Channel cable = fabric.channels().get(fabric.terminal(host).channel());
    return "%s (%s port %s)"
        .formatted(host, fabric.nodes().get(cable.peer()).name(), cable.peerPort());
  }
}
